package org.veilsearch.benchmarks.endtoend;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Searches and uploads through a gateway's REST interface, in the collection {@code mail}. Thread-safe. */
final class GatewayClient {
    private static final String MARKER = "uploadmarker";
    private static final int PAGE = 100;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    private final AtomicLong uploads = new AtomicLong();
    private final String base;
    private final String token;

    GatewayClient(URI gateway, String token) {
        this.base = gateway + "/api/collections/mail/";
        this.token = token;
    }

    JsonNode search(List<String> words) {
        return search(words, true);
    }

    JsonNode search(List<String> words, boolean snippets) {
        JsonNode page = send(request("search?snippets=" + snippets + "&q=" + String.join("+", words)));
        if (page.get("total").asLong() == 0) {
            throw new IllegalStateException("The words of one mail found nothing");
        }
        return page;
    }

    /** Each upload has a number of its own, so that none can be skipped as a repeat. */
    String upload(List<String> words) {
        long number = uploads.incrementAndGet();
        String form = "--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"note" + number
                + ".txt\"\r\n\r\n" + MARKER + " " + number + " " + String.join(" ", words) + "\r\n--cut--\r\n";
        String id = send(request("documents")
                        .header("Content-Type", "multipart/form-data; boundary=cut")
                        .POST(HttpRequest.BodyPublishers.ofString(form)))
                .get("id")
                .asString();
        acknowledged.add(id);
        return id;
    }

    void requireUploadsKept() {
        Set<String> found = new HashSet<>();
        for (long page = 1; (page - 1) * PAGE < uploads.get(); page++) {
            send(request("search?snippets=false&q=" + MARKER + "&limit=" + PAGE + "&page=" + page))
                    .get("hits")
                    .forEach(hit -> found.add(hit.get("id").asString()));
        }
        Load.requireKept(acknowledged, found);
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(base + path)).header("Authorization", "Bearer " + token);
    }

    private JsonNode send(HttpRequest.Builder request) {
        HttpResponse<String> response = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        if (response.statusCode() >= 300) {
            throw new IllegalStateException(response.body());
        }
        return JsonMapper.shared().readTree(response.body());
    }
}
