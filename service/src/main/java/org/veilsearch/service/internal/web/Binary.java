package org.veilsearch.service.internal.web;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.MediaType;
import org.veilsearch.service.internal.blob.Blobs;

/** What the routes share whose bodies are bytes and not JSON. */
public final class Binary {
    public static final String TYPE = MediaType.APPLICATION_OCTET_STREAM_VALUE;

    private Binary() {}

    public static void send(Blobs.Range range, HttpServletResponse response) throws IOException {
        try (range) {
            response.setContentType(TYPE);
            response.setContentLengthLong(range.length());
            range.copyTo(response.getOutputStream());
        }
    }
}
