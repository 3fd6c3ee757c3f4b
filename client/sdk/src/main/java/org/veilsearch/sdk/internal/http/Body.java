package org.veilsearch.sdk.internal.http;

import java.io.IOException;
import java.io.OutputStream;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import okio.BufferedSink;
import org.veilsearch.core.internal.DurableFiles;

/** A request's body. It is written again if the request is repeated. */
public record Body(String type, long length, DurableFiles.Content content) {
    /** OkHttp copies whatever it is given at once, so it gets no more than its pool of buffers holds. */
    static final int STEP_BYTES = 64 << 10;

    public static Body binary(long length, DurableFiles.Content content) {
        return new Body("application/octet-stream", length, content);
    }

    public static Body binary(byte[] bytes) {
        return binary(bytes.length, out -> out.write(bytes));
    }

    static Body json(Object message) {
        byte[] bytes = Json.write(message);
        return new Body("application/json", bytes.length, out -> out.write(bytes));
    }

    RequestBody streamed() {
        return new RequestBody() {
            @Override
            public MediaType contentType() {
                return MediaType.get(type);
            }

            @Override
            public long contentLength() {
                return length;
            }

            @Override
            public void writeTo(BufferedSink sink) throws IOException {
                content.writeTo(inSteps(sink));
            }
        };
    }

    private static OutputStream inSteps(BufferedSink sink) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                sink.writeByte(value);
            }

            @Override
            public void write(byte[] bytes, int offset, int count) throws IOException {
                for (int done = 0; done < count; done += STEP_BYTES) {
                    sink.write(bytes, offset + done, Math.min(STEP_BYTES, count - done));
                }
            }
        };
    }
}
