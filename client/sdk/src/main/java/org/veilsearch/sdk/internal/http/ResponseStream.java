package org.veilsearch.sdk.internal.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.ServiceException;

/** An answer's body, which tells how much of it was read when it is closed. */
final class ResponseStream extends InputStream {
    private final InputStream in;
    private final LongConsumer onClose;
    private @Nullable Function<IOException, ServiceException> onBreak;
    private long received;
    private boolean open = true;

    ResponseStream(InputStream in, LongConsumer onClose) {
        this.in = in;
        this.onClose = onClose;
    }

    /** Makes a broken connection unchecked, so that no reader mistakes it for damaged data or for its own failure. */
    InputStream failingWith(Function<IOException, ServiceException> translation) {
        onBreak = translation;
        return this;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int wanted) throws IOException {
        try {
            // Asked for nothing, Okio would wait for more or report the end.
            int count = wanted == 0 ? 0 : in.read(target, offset, wanted);
            received += Math.max(0, count);
            return count;
        } catch (IOException e) {
            if (onBreak == null) {
                throw e;
            }
            throw onBreak.apply(e);
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
        if (open) {
            open = false;
            onClose.accept(received);
        }
    }
}
