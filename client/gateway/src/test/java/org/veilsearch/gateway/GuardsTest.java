package org.veilsearch.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;
import org.veilsearch.web.internal.WebServer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the gateway refuses: wrong callers, bad requests and names that could act. */
class GuardsTest extends WithGateway {
    private static final String HOSTILE = "<img src=x onerror=alert(1)>\"; a=\"b\r\nX-Evil: 1\u001b[31m\u202egnp.txt";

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
                        "unknown key, 'titel', near line 2",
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
                    String own = path.replaceAll("\\{(id|recipient)}", "0".repeat(32));
                    if (path.equals("/health")) {
                        return;
                    }
                    BiFunction<RawHttp, String, Integer> status = (caller, collection) -> caller.send(
                                    method,
                                    own.replace("{collection}", collection),
                                    ("{\"name\": \"" + collection + "\"}").getBytes(UTF_8),
                                    "Content-Type",
                                    path.endsWith("/send") ? "multipart/form-data; boundary=cut" : "application/json")
                            .statusCode();
                    routes.add(method + " " + path);
                    assertThat(status.apply(new RawHttp(gateway.address(), ""), name))
                            .isEqualTo(401);
                    assertThat(status.apply(new RawHttp(gateway.address(), Rig.ADMIN_TOKEN), name))
                            .isEqualTo(401);
                    assertThat(status.apply(reader, name) != 403)
                            .as(method + path)
                            .isEqualTo(method.equals("GET") && !path.matches(".*(tokens|versions|invitations|grants)"));
                    assertThat(status.apply(reader, other) != 403)
                            .as(method + path)
                            .isEqualTo(method.equals("GET") && path.matches("/api/(collections|token)"));
                }));
        assertThat(routes).hasSize(32);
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
    void aTokenWithNoOptionsOnlyReadsAndOnlyWhatThereIs() {
        create("compact");
        RawHttp plain = issue("{}");
        RawHttp unlimited = issue("{\"collections\": [\"*\"], \"readOnly\": false}");
        String later = rig.newName();
        json(post(unlimited, "/api/collections", "{\"name\": \"" + later + "\"}"), 201);

        json(get(plain, base + "/documents"), 200);
        assertProblem(post(plain, base + "/documents", "{\"name\": \"a\", \"text\": \"gas\"}"), 403, "forbidden");
        assertProblem(get(plain, "/api/collections/" + later + "/documents"), 403, "forbidden");
    }

    @Test
    void itDoesNotStartOnAnotherAddressWithoutTls() {
        assertThatThrownBy(() -> start(Map.of("server.address", "0.0.0.0")))
                .hasMessageContainingAll("in the clear", "--behind-proxy");
    }

    @Test
    void refusedRequestsThatStallLeaveThreadsForOthers() throws IOException {
        String head = """
                POST /api/collections HTTP/1.1
                Host: localhost
                Authorization: Bearer wrong
                Content-Type: application/json
                Content-Length: 1000

                """;
        List<Socket> stalled = new ArrayList<>();
        try {
            for (int i = 0; i < 210; i++) {
                Socket socket = new Socket(
                        gateway.address().getHost(), gateway.address().getPort());
                stalled.add(socket);
                socket.setSoTimeout(30_000);
                socket.getOutputStream().write(head.replace("\n", "\r\n").getBytes(UTF_8));
            }
            for (Socket socket : stalled) {
                assertThat(socket.getInputStream().readNBytes(12))
                        .asString(UTF_8)
                        .isEqualTo("HTTP/1.1 401");
            }
            json(get(main, "/api/collections"), 200);
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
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

    /** By default nginx sends the gateway's own address as the Host, and a browser sends Sec-Fetch-Site only to HTTPS and loopback. */
    @Test
    void behindAProxyOnlyItsOwnOriginGetsIn() throws IOException {
        BiFunction<String, String, Integer> status = (origin, site) -> main.send(
                        "GET",
                        "/api/collections",
                        new byte[0],
                        "Origin",
                        origin,
                        site.isEmpty() ? "Accept" : "Sec-Fetch-Site",
                        site.isEmpty() ? "*/*" : site)
                .statusCode();
        assertThat(status.apply("https://unlisted.example.org", "same-origin")).isEqualTo(200);
        assertThat(status.apply("http://search.example.org", "")).isEqualTo(200);
        assertThat(status.apply("http://proxy.example.org:8080", "")).isEqualTo(200);
        assertThat(status.apply("https://search.example.org", "same-site")).isEqualTo(403);
        assertThat(status.apply("http://search.example.org", "cross-site")).isEqualTo(403);
        for (String foreign : List.of(
                "http://unlisted.example.org",
                "http://search.example.org:8080",
                "http://proxy.example.org",
                "http://127.0.0.1:1",
                "null")) {
            assertThat(status.apply(foreign, "")).as(foreign).isEqualTo(403);
        }
        assertThat(main.statusLine("/api/collections", "proxy.example.org")).contains(" 200");
        assertThat(main.statusLine("/api/collections", "search.example.org:8471\r\nOrigin: http://search.example.org"))
                .contains(" 403");
        assertThat(main.send("GET", "/app.js", new byte[0], "Origin", "http://unlisted.example.org")
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void anUnknownParameterOrPartIsRefusedByName() throws IOException {
        create("compact");
        assertThat(detail(get(main, base + "/search?q=a&fliter=b"), 400)).contains("'fliter'", "filter");
        assertThat(detail(get(main, base + "/search?q=a&q=b"), 400)).contains("'q'", "more than once");
        assertThat(detail(delete(main, base + "?id=1"), 400)).contains("'id'", "takes none");
        assertThat(detail(upload(main, "", part("file", "a.txt", "gas"), part("feilds", null, "{}")), 400))
                .contains("'feilds'");
        assertThat(detail(get(main, base + "/search?q=a&field=status"), 400)).contains("status=open");
        assertThat(main.statusLine(base + "/search?q=100%", "localhost")).contains(" 400");
        assertThat(search("q=*").get("total").asInt()).isZero();
    }

    @Test
    void badRequestsSayWhatIsWrongAndStoreNothing() {
        create("peks");
        assertProblem(get(main, base + "/search?q=" + URLEncoder.encode("\"open", UTF_8)), 400, "query-syntax");
        assertThat(json(get(main, base + "/search?q=gas+%22open"), 400)
                        .get("position")
                        .asInt())
                .isEqualTo(4);
        assertProblem(get(main, base + "/search?q=pipe&any=true"), 422, "unsupported-query");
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
}
