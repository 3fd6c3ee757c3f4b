package org.veilsearch.sdk.internal.http;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A response's body, which fails if it ends before its stated length. The JDK's own would just end. */
final class ResponseStream extends FilterInputStream {
    private long missing;

    /** The length is negative if it is unknown. */
    ResponseStream(InputStream in, long length) {
        super(in);
        this.missing = length;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = in.read(target, offset, length);
        if (count < 0 && missing > 0) {
            throw new EOFException("its answer broke off");
        }
        missing -= Math.max(0, count);
        return count;
    }
}
