package org.veilsearch.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.gateway.internal.Gateway;
import org.veilsearch.gateway.internal.Library;
import org.veilsearch.gateway.internal.RequestTrace;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;
import org.veilsearch.web.internal.WebServer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The gateway's routes, as any HTTP client sees them. */
class GatewayTest extends WithRig {
    private static final String TOKEN = "gateway-token-of-the-tests";
    private static final String HOSTILE = "<img src=x onerror=alert(1)>\"; a=\"b\r\nX-Evil: 1\u001b[31m\u202egnp.txt";

    private static Path tokenFile;
    private static WebServer gateway;

    private final RawHttp main = new RawHttp(gateway.address(), TOKEN);
    private final String name = rig.newName();
    private final String base = "/api/collections/" + name;

    @BeforeAll
    static void startGateway(@TempDir Path home) {
        tokenFile = home.resolve("gateway-tokens");
        gateway = start(
                Map.of("veilsearch.gateway.hosts", "search.example.org", "veilsearch.gateway.upload-size", "8MB"));
    }

    @AfterAll
    static void stopGateway() {
        gateway.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"compact", "hxt", "peks", "ranked"})
    void everySchemeStoresFindsAndRemoves(String scheme) {
        create(scheme);
        String id = json(
                        upload(
                                main,
                                "",
                                part("file", "März.txt", "The gas price rose"),
                                part("fields", null, "{\"matter\": [\"A-1\", 7]}")),
                        201)
                .get("id")
                .asString();
        json(
                post(
                        main,
                        base + "/documents",
                        "{\"name\": \"note\", \"title\": \"Oil\", \"text\": \"oil and gas\", \"date\": \"2001-05-01T00:00:00Z\"}"),
                201);

        JsonNode found = json(get(main, base + "/search?q=price&trace=true"), 200);
        assertThat(names(found)).containsExactly("März.txt");
        assertThat(found.at("/hits/0/snippet/highlights/0/start").asInt()).isEqualTo(8);
        assertThat(found.get("requests")
                        .valueStream()
                        .map(each -> each.get("path").asString())
                        .anyMatch(path -> path.endsWith("/documents/read")))
                .as("whether snippets show the service a document")
                .isEqualTo(!scheme.equals("compact"));
        assertThat(json(get(main, base + "/search?q=gas&limit=1"), 200)
                        .get("more")
                        .asBoolean())
                .isTrue();
        assertThat(json(get(main, base + "/search?q=gas&limit=2"), 200)
                        .get("more")
                        .asBoolean())
                .as("a full last page, past which only a ranked search has not counted")
                .isEqualTo(scheme.equals("ranked"));
        assertThat(json(get(main, base + "/documents?limit=1&page=2"), 200)
                        .at("/documents/0/name")
                        .asString())
                .isEqualTo("note");
        assertThat(json(get(main, base + "/documents/" + id + "/text"), 200)
                        .at("/fields/matter")
                        .toString())
                .isEqualTo("[\"A-1\",\"7\"]");
        assertThat(get(main, base + "/documents/" + id).body()).asString(UTF_8).isEqualTo("The gas price rose");

        assertThat(main.send("DELETE", base + "/documents/" + id, new byte[0]).statusCode())
                .isEqualTo(204);
        assertProblem(get(main, base + "/documents/" + id), 404, "unknown-document");
        assertThat(Rig.find(rig.client().open(name), "gas")).containsExactly("note");
    }

    @Test
    void aSearchTakesAnOrderOrFreeTextAndGivesNotesAndASuggestion() {
        json(post(main, "/api/collections", "{\"name\": \"" + name + "\", \"language\": \"german\"}"), 201);
        String document = """
                {"name": "%s", "title": "%s", "text": "Das Haus ist erfunden", "date": "%d-01-01T00:00:00Z"}""";
        json(post(main, base + "/documents", document.formatted("old", "Brief", 2001)), 201);
        json(post(main, base + "/documents", document.formatted("best", "Haus", 2002)), 201);
        json(post(main, base + "/documents", document.formatted("new", "Brief", 2003)), 201);

        JsonNode plain = search("q=haus&sort=");
        assertThat(names(plain)).containsExactly("new", "best", "old");
        assertThat(plain.propertyNames()).contains("notes", "unindexed").doesNotContain("suggestion");
        assertThat(names(search("q=haus&sort=oldest"))).containsExactly("old", "best", "new");
        assertThat(search("q=haus&sort=best").at("/hits/0/relevance").asDouble())
                .isPositive();
        assertThat(names(search("q=(welche+H%C3%A4user&any=true"))).containsExactly("best", "new", "old");
        assertThat(search("q=haus+or+brief").at("/notes/0").asString()).contains("OR");
        assertThat(search("q=erfundn").get("suggestion").asString()).isEqualTo("erfunden");
    }

    @Test
    void aWrongOrderOrLanguageIsRefusedWithTheWayOut() {
        create("hxt");
        assertThat(detail(get(main, base + "/search?q=a&sort=size"), 400)).contains("best, newest or oldest");
        assertThat(detail(get(main, base + "/search?q=a&any=perhaps"), 400)).contains("any", "true or false");
        assertThat(detail(get(main, base + "/search?q=a&sort=best"), 422)).contains("compact");
        assertThat(detail(get(main, base + "/search?q=a&any=true"), 422)).contains("compact");
        assertThat(detail(post(main, "/api/collections", "{\"name\": \"a\", \"language\": \"klingon\"}"), 400))
                .contains("german");
    }

    @Test
    void valuesAreStoredAsTheyWereSent() {
        create("peks");
        String body = """
                {"name": "a", "text": "b", "date": "2001-05-13T10:00:00+02:00", "fields": {"sum": [12345678.5, 1.50, 0.0000001]}}""";
        String id = json(post(main, base + "/documents", body), 201).get("id").asString();
        JsonNode stored = json(get(main, base + "/documents/" + id + "/text"), 200);
        assertThat(stored.get("date").asString()).isEqualTo("2001-05-13T08:00:00Z");
        assertThat(stored.at("/fields/sum").valueStream().map(JsonNode::asString))
                .containsExactly("12345678.5", "1.50", "0.0000001");
    }

    @Test
    void whatCouldBeMisreadIsRefusedWithItsCause() {
        create("peks");
        Map.of(
                        "\"date\": 20010513",
                        "The date",
                        "\"date\": \"2001\"",
                        "The date",
                        "\"date\": \"2001-05-13\"",
                        "The date",
                        "\"fields\": {\"tag\": 1, \"tag\": 2}",
                        "repeats a key",
                        "\"titel\": \"c\"",
                        "unknown key, near line 2",
                        "",
                        "malformed")
                .forEach((entry, cause) -> assertThat(json(
                                        post(
                                                main,
                                                base + "/documents",
                                                "{\"name\": \"a\", \"text\": \"b\",\n" + entry + "}"),
                                        400)
                                .get("detail")
                                .asString())
                        .contains(cause));
        assertProblem(
                upload(
                        main,
                        "",
                        part("file", "a.txt", "gas"),
                        part("fields", null, "{\"x\": 1}"),
                        part("fields", null, "{\"y\": 2}")),
                400,
                "invalid-request");
    }

    @Test
    void theTraceIsWhatTheServiceReceived() {
        create("compact");
        upload(main, "", part("file", "a.txt", "gas price"));
        rig.tap.reset();
        JsonNode requests =
                json(get(main, base + "/search?q=gas&trace=true"), 200).get("requests");
        assertThat(requests.valueStream()
                        .map(each -> each.get("bytesSent").asInt() + " "
                                + each.get("bytesReceived").asInt()))
                .containsExactlyElementsOf(rig.tap.exchanges.stream()
                        .map(each -> each.body().length + " " + each.answer().length)
                        .toList());
        assertThat(json(get(main, base + "/complete?prefix=PR"), 200).toString())
                .isEqualTo("[\"price\"]");
    }

    @Test
    void aMailboxBecomesItsMailsAndALargeFileComesBackWhole() {
        create("compact");
        String mail = "From a@example.org Mon Jan  1 10:00:00 2024\nFrom: a@example.org\nSubject: %s\n\nfictional\n\n";
        String large = "turbine ".repeat(400_000);
        JsonNode stored = json(
                upload(
                        main,
                        "",
                        part("file", "box.mbox", mail.formatted("one") + mail.formatted("two")),
                        part("file", "large.txt", large)),
                201);

        assertThat(stored.get("documents")
                        .valueStream()
                        .map(each -> each.get("name").asString()))
                .containsExactly("box.mbox#1", "box.mbox#2", "large.txt");
        assertThat(get(main, base + "/documents/" + stored.at("/documents/2/id").asString())
                        .body())
                .isEqualTo(large.getBytes(UTF_8));
        assertThat(json(upload(main, "?replace=true", part("file", "large.txt", "small")), 201)
                        .at("/documents/0/status")
                        .asString())
                .isEqualTo("replaced");
        assertProblem(upload(main, "", part("file", "huge.txt", "x".repeat(9 << 20))), 413, "too-large");
    }

    @Test
    void aHostileNameDoesNothingInAHeader() {
        create("compact");
        String body = JsonMapper.shared()
                .writeValueAsString(Map.of("name", HOSTILE, "title", HOSTILE, "text", "<script>gas</script>"));
        HttpResponse<byte[]> download = get(
                main,
                base + "/documents/"
                        + json(post(main, base + "/documents", body), 201)
                                .get("id")
                                .asString());

        assertThat(download.headers().firstValue("Content-Type")).contains("application/octet-stream");
        assertThat(download.headers().firstValue("X-Content-Type-Options")).contains("nosniff");
        assertThat(download.headers().firstValue("X-Evil")).isEmpty();
        assertThat(download.headers().firstValue("Content-Disposition").orElseThrow())
                .matches("attachment; filename=\"[ !#-:<-~]*\"; filename\\*=UTF-8''[!-:<-~]*");
    }

    @Test
    void aDownloadThatFailsIsAnErrorOrACutConnectionAndNeverAShorterFile() {
        create("compact");
        String document = base + "/documents/"
                + json(upload(main, "", part("file", "a.txt", "turbine ".repeat(100_000))), 201)
                        .get("id")
                        .asString();

        rig.tap.rewrite("GET documents/ID/original", answer -> Damage.flipped(answer, 100));
        HttpResponse<byte[]> failedAtOnce = get(main, document);
        assertProblem(failedAtOnce, 502, "damaged-object");
        assertThat(failedAtOnce.headers().map())
                .containsKeys("content-security-policy", "x-content-type-options")
                .doesNotContainKey("content-disposition");

        rig.tap.rewrite("GET documents/ID/original", answer -> Damage.flipped(answer, answer.length / 2));
        assertThatThrownBy(() -> get(main, document)).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void aLimitedTokenReachesOnlyItsCollectionsAndOnlyToRead() {
        create("compact");
        String other = rig.newName();
        post(main, "/api/collections", "{\"name\": \"" + other + "\"}");
        JsonNode issued =
                json(post(main, "/api/tokens", "{\"collections\": [\"" + name + "\"], \"readOnly\": true}"), 201);
        RawHttp reader = new RawHttp(gateway.address(), issued.get("token").asString());
        List<String> routes = new ArrayList<>();
        json(get(new RawHttp(gateway.address(), ""), "/v3/api-docs"), 200)
                .get("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((verb, operation) -> {
                    String method = verb.toUpperCase(Locale.ROOT);
                    String own = path.replace("{id}", "0".repeat(32)) + "?q=a&prefix=a";
                    BiFunction<RawHttp, String, Integer> status = (caller, collection) -> caller.send(
                                    method,
                                    own.replace("{collection}", collection),
                                    ("{\"name\": \"" + collection + "\"}").getBytes(UTF_8),
                                    "Content-Type",
                                    "application/json")
                            .statusCode();
                    routes.add(method + " " + path);
                    assertThat(status.apply(new RawHttp(gateway.address(), ""), name))
                            .isEqualTo(401);
                    assertThat(status.apply(new RawHttp(gateway.address(), Rig.ADMIN_TOKEN), name))
                            .isEqualTo(401);
                    assertThat(status.apply(reader, name) != 403)
                            .as(method + path)
                            .isEqualTo(method.equals("GET") && !path.contains("tokens"));
                    assertThat(status.apply(reader, other) != 403)
                            .as(method + path)
                            .isEqualTo(method.equals("GET") && path.equals("/api/collections"));
                }));
        assertThat(routes).hasSize(12);
        assertThat(json(get(reader, "/api/collections"), 200)
                        .valueStream()
                        .map(each -> each.get("name").asString()))
                .containsExactly(name);
        assertProblem(post(main, "/api/tokens", "{\"readonly\": true}"), 400, "invalid-request");
        assertProblem(post(main, "/api/tokens", "{\"collections\": []}"), 400, "invalid-request");

        try (WebServer second = start(Map.of())) {
            new RawHttp(second.address(), TOKEN)
                    .send("DELETE", "/api/tokens/" + issued.get("id").asString(), new byte[0]);
        }
        assertProblem(get(reader, "/api/collections"), 401, "unknown-token");
    }

    @Test
    void anotherWebsiteIsKeptOutEvenWithTheToken() throws IOException {
        assertProblem(
                main.send("GET", "/api/collections", new byte[0], "Origin", "https://example.com"),
                403,
                "foreign-origin");
        assertProblem(main.send("OPTIONS", "/api/collections", new byte[0], "Origin", "null"), 403, "foreign-origin");
        assertProblem(
                main.send("GET", "/api/collections", new byte[0], "Sec-Fetch-Site", "same-site"),
                403,
                "foreign-origin");
        assertThat(main.statusLine("/api/collections", "example.com")).contains(" 403");
        assertThat(main.statusLine("/api/collections", "localhost.example.com")).contains(" 403");
        assertThat(main.statusLine("/api/collections", "search.example.org")).contains(" 200");
        assertThat(get(main, "/")
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .contains("default-src 'none'")
                .doesNotContain("unsafe");
        assertThat(get(main, "/swagger-ui/index.html").statusCode()).isEqualTo(200);
    }

    @Test
    void badRequestsSayWhatIsWrongAndStoreNothing() {
        create("peks");
        assertProblem(get(main, base + "/search?q=" + URLEncoder.encode("\"open", UTF_8)), 400, "query-syntax");
        assertThat(json(get(main, base + "/search?q=gas+%22open"), 400)
                        .get("position")
                        .asInt())
                .isEqualTo(4);
        assertProblem(get(main, base + "/search?q=pipe*"), 422, "unsupported-query");
        for (String query : List.of("", "?q=a&limit=-1", "?q=a&limit=x", "?q=a&page=0")) {
            assertProblem(get(main, base + "/search" + query), 400, "invalid-request");
        }
        for (String body : List.of(
                "",
                "null",
                "{",
                "{\"name\": \"a\"}",
                "{\"name\": \"a\", \"text\": \"b\", \"fields\": {\"no good\": \"c\"}}",
                "{\"name\": \"a\", \"text\": \"b\", \"fields\": {\"x\": {}}}")) {
            assertProblem(post(main, base + "/documents", body), 400, "invalid-request");
        }
        assertProblem(upload(main, "", part("other", "a.txt", "gas")), 400, "invalid-request");
        assertProblem(
                upload(main, "", part("file", "a.txt", "gas"), part("fields", null, "{\"x\": null}")),
                400,
                "invalid-request");
        assertProblem(main.send("POST", base + "/documents", new byte[1]), 415, "invalid-request");
        assertProblem(post(main, "/api/collections", "{\"name\": \"" + name + "\"}"), 409, "collection-exists");
        assertProblem(post(main, "/api/collections", "{\"name\": \"a b\"}"), 400, "invalid-request");
        assertProblem(
                post(main, "/api/collections", "{\"name\": \"a\", \"scheme\": \"rot13\"}"), 400, "invalid-request");
        assertProblem(get(main, "/api/collections/absent/documents"), 404, "unknown-collection");
        assertProblem(get(main, "/api/absent"), 404, "invalid-request");
        assertThat(json(get(main, base + "/documents"), 200).get("total").asInt())
                .isZero();
    }

    @Test
    void concurrentClientsLoseNothing() {
        create("compact");
        List<CompletableFuture<Void>> clients = IntStream.range(0, 8)
                .mapToObj(client -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 6).forEach(round -> {
                            String word = "w" + client + "x" + round;
                            json(upload(main, "", part("file", word, "gas " + word)), 201);
                            assertThat(names(json(get(main, base + "/search?q=gas+" + word), 200)))
                                    .containsExactly(word);
                        }),
                        task -> new Thread(task).start()))
                .toList();
        clients.forEach(CompletableFuture::join);
        assertThat(rig.client().open(name).verify())
                .returns(48L, Report::documents)
                .returns(List.of(), Report::problems);
    }

    private static WebServer start(Map<String, String> settings) {
        Veilsearch client = rig.builder(rig.tap.address())
                .stateFolder(tokenFile.getParent())
                .connection(ConnectionOptions.defaults().withListener(RequestTrace::record))
                .build();
        Map<String, String> onAFreePort = new HashMap<>(settings);
        onAFreePort.put("server.port", "0");
        return Gateway.start(new OwnCollections(client), Rig.secret(TOKEN), tokenFile, onAFreePort);
    }

    private static List<String> names(JsonNode answer) {
        return answer.get("hits")
                .valueStream()
                .map(hit -> hit.get("name").asString())
                .toList();
    }

    private JsonNode search(String parameters) {
        return json(get(main, base + "/search?" + parameters), 200);
    }

    private static String detail(HttpResponse<byte[]> response, int status) {
        return json(response, status).get("detail").asString();
    }

    private void create(String scheme) {
        json(post(main, "/api/collections", "{\"name\": \"" + name + "\", \"scheme\": \"" + scheme + "\"}"), 201);
    }

    private HttpResponse<byte[]> upload(RawHttp caller, String query, String... parts) {
        byte[] body = (String.join("", parts) + "--cut--\r\n").getBytes(UTF_8);
        return caller.send(
                "POST", base + "/documents" + query, body, "Content-Type", "multipart/form-data; boundary=cut");
    }

    private static String part(String field, String fileName, String content) {
        return "--cut\r\nContent-Disposition: form-data; name=\"" + field
                + (fileName == null ? "" : "\"; filename=\"" + fileName) + "\"\r\n\r\n" + content + "\r\n";
    }

    private static HttpResponse<byte[]> get(RawHttp caller, String path) {
        return caller.send("GET", path, new byte[0]);
    }

    private static HttpResponse<byte[]> post(RawHttp caller, String path, String json) {
        return caller.send("POST", path, json.getBytes(UTF_8), "Content-Type", "application/json");
    }

    private static JsonNode json(HttpResponse<byte[]> response, int status) {
        assertThat(response.statusCode()).as(new String(response.body(), UTF_8)).isEqualTo(status);
        return JsonMapper.shared().readTree(response.body());
    }

    private static void assertProblem(HttpResponse<byte[]> response, int status, String code) {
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
        public DocumentCollection open(String name) {
            return client.open(name);
        }

        @Override
        public DocumentCollection create(String name, CollectionOptions options) {
            return client.create(name, options);
        }
    }
}
