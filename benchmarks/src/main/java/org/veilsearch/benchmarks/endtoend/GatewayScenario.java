package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** 16 clients of the gateway on 10,000 mails, without a pause. One request in five is an upload. */
final class GatewayScenario {
    private static final int CLIENTS = 16;
    private static final Duration WARM_UP = Duration.ofSeconds(30);
    private static final Duration TIME = Duration.ofSeconds(40);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    private final String base;
    private final String token;
    private final List<List<String>> queries;

    private GatewayScenario(URI gateway, String token, List<List<String>> queries) {
        this.base = gateway + "/api/collections/mail/";
        this.token = token;
        this.queries = queries;
    }

    static void run(Mails mails) throws IOException {
        try (Deployment deployment = new Deployment("1g")) {
            deployment.command("1g", "create", "mail");
            deployment.command("1g", "add", "mail", mails.first(10_000));
            URI gateway = deployment.listen("1g", "gateway", "--port=0");
            GatewayScenario scenario = new GatewayScenario(
                    gateway,
                    Files.readString(deployment.folder().resolve("gateway-token"))
                            .strip(),
                    Mails.queries(mails.terms(10_000), 2, 5000, 2));
            for (Duration time : List.of(WARM_UP, TIME)) {
                Load load = new Load();
                load.run(CLIENTS, time, client -> scenario.step(load));
                Figures.print(time.equals(WARM_UP) ? "warming up" : "16 clients", "");
                load.print(time);
            }
            Load.requireKept(scenario.acknowledged, deployment.open("mail").search("uploadmarker", Mails.ALL));
        }
    }

    private void step(Load load) {
        String words = String.join("+", queries.get(ThreadLocalRandom.current().nextInt(queries.size())));
        if (ThreadLocalRandom.current().nextInt(5) == 0) {
            String form =
                    "--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"note.txt\"\r\n\r\nuploadmarker "
                            + words + "\r\n--cut--\r\n";
            HttpRequest.Builder upload = request("documents")
                    .header("Content-Type", "multipart/form-data; boundary=cut")
                    .POST(HttpRequest.BodyPublishers.ofString(form));
            acknowledged.add(load.time("upload", () -> send(upload)).get("id").asString());
        } else if (load.time("search", () -> send(request("search?q=" + words)))
                        .get("total")
                        .asLong()
                == 0) {
            throw new IllegalStateException("The words of one mail found nothing");
        }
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
