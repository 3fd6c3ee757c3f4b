package org.veilsearch.sdk.internal.http;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;

/** A response's body, which fails if it ends before its stated length. The JDK's own would just end. */
final class ResponseStream extends FilterInputStream {
    private final long length;
    private final LongConsumer closed;
    private long received;
    private boolean open = true;

    /** The length is negative if it is unknown. The consumer hears how much was read. */
    ResponseStream(InputStream in, long length, LongConsumer closed) {
        super(in);
        this.length = length;
        this.closed = closed;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int wanted) throws IOException {
        int count = in.read(target, offset, wanted);
        if (count < 0 && received < length) {
            throw new EOFException("its answer broke off");
        }
        received += Math.max(0, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
        if (open) {
            open = false;
            closed.accept(received);
        }
    }
}
