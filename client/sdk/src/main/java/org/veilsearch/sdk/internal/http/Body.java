package org.veilsearch.sdk.internal.http;

import org.veilsearch.core.internal.DurableFiles;

/** A request's body. It is written again if the request is repeated. */
public record Body(String type, long length, DurableFiles.Content content) {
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
}
