package org.veilsearch.sdk.internal.http;

import java.io.IOException;
import java.net.URI;
import java.util.Map;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.veilsearch.sdk.ConnectionOptions;

/** One small request to another server than the service, with the same care for TLS. It follows no redirect. */
public final class JsonPost {
    private static final int MOST_ANSWER_BYTES = 1 << 16;

    private JsonPost() {}

    public static Answer send(URI address, Map<String, String> headers, Object message, ConnectionOptions options)
            throws IOException {
        Request.Builder request = new Request.Builder()
                .url(address.toString())
                .post(RequestBody.create(Json.write(message), MediaType.get("application/json")));
        headers.forEach(request::header);
        try (Response response = HttpClients.of(options, address, System.getenv())
                .newCall(request.build())
                .execute()) {
            return new Answer(response.code(), response.body().byteStream().readNBytes(MOST_ANSWER_BYTES));
        }
    }

    public record Answer(int status, byte[] body) {}
}
