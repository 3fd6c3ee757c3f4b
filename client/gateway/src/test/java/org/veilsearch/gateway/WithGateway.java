package org.veilsearch.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.gateway.internal.Gateway;
import org.veilsearch.gateway.internal.Library;
import org.veilsearch.gateway.internal.RequestTrace;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;
import org.veilsearch.web.internal.WebServer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A running gateway, a collection name for each test, and ways to call it. */
abstract class WithGateway extends WithRig {
    static final String TOKEN = "gateway-token-of-the-tests";

    static Path tokenFile;
    static WebServer gateway;

    final RawHttp main = new RawHttp(gateway.address(), TOKEN);
    final String name = rig.newName();
    final String base = "/api/collections/" + name;

    @BeforeAll
    static void startGateway(@TempDir Path home) {
        tokenFile = home.resolve("gateway-tokens");
        gateway = start(Map.of(
                "veilsearch.gateway.hosts",
                "search.example.org,proxy.example.org:8080",
                "veilsearch.gateway.upload-size",
                "8MB"));
    }

    @AfterAll
    static void stopGateway() {
        gateway.close();
    }

    static WebServer start(Map<String, String> settings) {
        Veilsearch client = rig.builder(rig.tap.address())
                .stateFolder(tokenFile.getParent())
                .connection(ConnectionOptions.defaults().withListener(RequestTrace::record))
                .build();
        Map<String, String> onAFreePort = new HashMap<>(settings);
        onAFreePort.put("server.port", "0");
        return Gateway.start(
                new OwnCollections(client), ConnectionOptions.defaults(), Rig.secret(TOKEN), tokenFile, onAFreePort);
    }

    static List<String> names(JsonNode answer) {
        return answer.get("hits")
                .valueStream()
                .map(hit -> hit.get("name").asString())
                .toList();
    }

    JsonNode search(String parameters) {
        return json(get(main, base + "/search?" + parameters), 200);
    }

    static String detail(HttpResponse<byte[]> response, int status) {
        return json(response, status).get("detail").asString();
    }

    void create(String scheme) {
        json(post(main, "/api/collections", "{\"name\": \"" + name + "\", \"scheme\": \"" + scheme + "\"}"), 201);
    }

    HttpResponse<byte[]> upload(RawHttp caller, String query, String... parts) {
        byte[] body = (String.join("", parts) + "--cut--\r\n").getBytes(UTF_8);
        return caller.send(
                "POST", base + "/documents" + query, body, "Content-Type", "multipart/form-data; boundary=cut");
    }

    static String part(String field, String fileName, String content) {
        return "--cut\r\nContent-Disposition: form-data; name=\"" + field
                + (fileName == null ? "" : "\"; filename=\"" + fileName) + "\"\r\n\r\n" + content + "\r\n";
    }

    static HttpResponse<byte[]> get(RawHttp caller, String path) {
        return caller.send("GET", path, new byte[0]);
    }

    static HttpResponse<byte[]> post(RawHttp caller, String path, String json) {
        return caller.send("POST", path, json.getBytes(UTF_8), "Content-Type", "application/json");
    }

    static HttpResponse<byte[]> delete(RawHttp caller, String path) {
        return caller.send("DELETE", path, new byte[0]);
    }

    RawHttp issue(String options) {
        return new RawHttp(
                gateway.address(),
                json(post(main, "/api/tokens", options), 201).get("token").asString());
    }

    static JsonNode json(HttpResponse<byte[]> response, int status) {
        assertThat(response.statusCode()).as(new String(response.body(), UTF_8)).isEqualTo(status);
        return JsonMapper.shared().readTree(response.body());
    }

    static void assertProblem(HttpResponse<byte[]> response, int status, String code) {
        assertThat(json(response, status).get("code").asString()).isEqualTo(code);
        assertThat(json(response, status).get("detail").asString()).isNotBlank().doesNotContain("Exception", "null");
        assertThat(response.headers().firstValue("Content-Type").orElseThrow()).startsWith("application/problem+json");
    }

    private record OwnCollections(Veilsearch client) implements Library {
        @Override
        public List<Entry> list() {
            return client.list().stream()
                    .map(each -> new Entry(each.name(), each.scheme(), each.documents(), false))
                    .toList();
        }

        @Override
        public Location locate(String name) {
            return new Location(client, name);
        }

        @Override
        public void ping() {
            client.ping();
        }

        @Override
        public DocumentCollection create(String name, CollectionOptions options) {
            return client.create(name, options);
        }
    }
}
