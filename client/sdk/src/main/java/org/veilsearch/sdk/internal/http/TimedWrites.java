package org.veilsearch.sdk.internal.http;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A request's body, with a time-out. Java has none for writing to a socket, so another thread does the writing. */
final class TimedWrites extends OutputStream {
    private static final int STEP_BYTES = 256 << 10;
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "veilsearch-upload");
        thread.setDaemon(true);
        return thread;
    });

    private final OutputStream out;
    private final Duration limit;

    private TimedWrites(OutputStream out, Duration limit) {
        this.out = out;
        this.limit = limit;
    }

    static OutputStream to(OutputStream out, Duration limit) {
        return new BufferedOutputStream(new TimedWrites(out, limit), STEP_BYTES);
    }

    /** Closing a TLS socket waits for a write that hangs. */
    static void abandon(HttpURLConnection http) {
        THREADS.execute(http::disconnect);
    }

    static <T> T within(Duration limit, Callable<T> step) throws IOException {
        try {
            return THREADS.submit(step).get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new SocketTimeoutException("Write timed out");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; done += STEP_BYTES) {
            int from = done;
            within(limit, () -> {
                out.write(bytes, offset + from, Math.min(STEP_BYTES, length - from));
                return true;
            });
        }
    }

    @Override
    public void close() throws IOException {
        within(limit, () -> {
            out.close();
            return true;
        });
    }
}
