package org.veilsearch.service.internal.web;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.http.MediaType;
import org.veilsearch.service.internal.blob.Blobs;

/** Routes whose bodies are bytes. */
public final class Binary {
    public static final String TYPE = MediaType.APPLICATION_OCTET_STREAM_VALUE;

    private Binary() {}

    public static void send(Blobs.Range range, long length, HttpServletResponse response) throws IOException {
        try (range) {
            response.setContentType(TYPE);
            response.setContentLengthLong(length);
            range.copyTo(response.getOutputStream());
        }
    }

    /** Tells OpenAPI of a body that the route reads as a stream. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    public @interface StreamedBody {}
}
