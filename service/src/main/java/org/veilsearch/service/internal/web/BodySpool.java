package org.veilsearch.service.internal.web;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.DataFolder;
import org.veilsearch.service.internal.settings.Settings;

/**
 * Takes in the whole of a sender's or a recipient's body before any of it is given room in the heap. So what a slow one announces, or
 * has sent in part, takes no memory from the others.
 */
@Component
public final class BodySpool {
    private static final int CHUNK_BYTES = 64 << 10;

    private final DataFolder data;
    private final long reservedDisk;
    /** The bytes in all files of the spool. A sender's need as much disk again, to become a blob. */
    private final AtomicLong spooled = new AtomicLong();

    BodySpool(DataFolder data, Settings settings) {
        this.data = data;
        this.reservedDisk = settings.limits().reservedDisk().toBytes();
    }

    public Request wrap(HttpServletRequest request) {
        return new Request(request);
    }

    /** A request whose body reads the same before and after {@link #awaitBody}. It is for one thread. */
    public final class Request extends HttpServletRequestWrapper implements Closeable {
        private @Nullable InputStream rest;
        private @Nullable FileChannel file;
        private long written;

        private Request(HttpServletRequest request) {
            super(request);
        }

        /** Waits for what is still to come of the body. */
        public void awaitBody() {
            if (rest != null) {
                return;
            }
            byte[] chunk = nextChunk();
            if (chunk.length < CHUNK_BYTES) {
                rest = new ByteArrayInputStream(chunk);
                return;
            }
            try {
                file = data.openScratchFile();
                OutputStream out = Channels.newOutputStream(file);
                for (; chunk.length > 0; chunk = nextChunk()) {
                    takeRoom(chunk.length);
                    out.write(chunk);
                }
                rest = Channels.newInputStream(file.position(0));
            } catch (IOException e) {
                throw new ServiceException(
                        ErrorCode.STORAGE_FAILED,
                        "The service cannot write to its disk, and nothing was stored; tell its operator");
            }
        }

        @Override
        public ServletInputStream getInputStream() throws IOException {
            ServletInputStream network = super.getInputStream();
            return new ServletInputStream() {
                @Override
                public int read() throws IOException {
                    return (rest == null ? network : rest).read();
                }

                @Override
                public int read(byte[] target, int offset, int length) throws IOException {
                    return (rest == null ? network : rest).read(target, offset, length);
                }

                @Override
                public boolean isFinished() {
                    return rest == null && network.isFinished();
                }

                @Override
                public boolean isReady() {
                    return network.isReady();
                }

                @Override
                public void setReadListener(ReadListener listener) {
                    throw new UnsupportedOperationException("No route reads asynchronously");
                }
            };
        }

        @Override
        public void close() throws IOException {
            spooled.addAndGet(-written);
            if (file != null) {
                file.close();
            }
        }

        private byte[] nextChunk() {
            try {
                return super.getInputStream().readNBytes(CHUNK_BYTES);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private void takeRoom(int bytes) {
            written += bytes;
            if (spooled.addAndGet(bytes) > data.path().toFile().getUsableSpace() - reservedDisk) {
                throw new ServiceException(
                        ErrorCode.TOO_MANY_REQUESTS,
                        "Running uploads take the room that is left; try again in a moment");
            }
        }
    }
}
