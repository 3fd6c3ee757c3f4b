package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.WithRig;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One gateway and one browser, a collection for each test, and ways to fill it from outside the page. */
abstract class WithPage extends WithRig {
    static final String TOKEN = "gateway-token-of-the-tests";

    static final String MAIL =
            "From x Mon Jan  1 10:00:00 2024\nFrom: a@example.org\nDate: %d Jan 2024 10:00 +0000\nSubject: %s\n%s\n\nA fictional mail\n\n";

    static Shell.Server gateway;
    static Browser browser;

    final String name = rig.newName();
    final String base = "/api/collections/" + name;

    @BeforeAll
    static void start(@TempDir Path home) throws IOException {
        browser = new Browser(home.resolve("downloads"));
        Shell user = new Shell(home, rig.tap.address()).with("VEILSEARCH_GATEWAY_TOKEN", TOKEN);
        user.succeed("keygen");
        gateway = user.start("gateway", "--port", 0);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
        if (gateway != null) {
            gateway.close();
        }
    }

    @AfterEach
    void noScriptFailed() {
        assertThat(browser.errors()).isEmpty();
    }

    static JsonNode rest(String method, String path, Object body) {
        HttpResponse<byte[]> answer = new RawHttp(gateway.address(), TOKEN)
                .send(method, path, JsonMapper.shared().writeValueAsBytes(body), "Content-Type", "application/json");
        assertThat(answer.statusCode()).as(new String(answer.body(), UTF_8)).isLessThan(300);
        return JsonMapper.shared().readTree(answer.body());
    }

    static void search(String query) {
        browser.retype("#query", query, Keys.ENTER);
    }

    static void assertAccessible() throws IOException {
        assertThat(browser.accessibilityFaults()).isEmpty();
    }

    void create(String scheme) {
        rest("POST", "/api/collections", Map.of("name", name, "scheme", scheme));
    }

    /** Fictional mails about gas: every fifth from Bo and the rest from Ann, spread over January, March and May 2024. */
    void addMails(int count) {
        rest(
                "POST",
                base + "/documents",
                IntStream.range(0, count)
                        .mapToObj(i -> Map.of(
                                "name",
                                "mail" + i,
                                "text",
                                "gas",
                                "date",
                                "2024-0%d-%02dT10:00:00Z".formatted(1 + i % 3 * 2, 1 + i % 28),
                                "fields",
                                Map.of(
                                        "from",
                                        i % 5 == 0 ? "bo@example.org" : "ann@example.org",
                                        "client",
                                        i < 3 ? "Lee, \"Ann\"" : "Acme")))
                        .toList());
    }

    /** The names of a query's hits, as REST gives them. */
    List<String> found(String query) {
        return Shell.names(rest("GET", base + "/search?limit=0&q=" + query, Map.of()));
    }

    void open(String summary) {
        open(gateway.address(), TOKEN, summary);
    }

    void open(URI address, String token, String shown) {
        browser.openAnew(address + "/#token=" + token + "&collection=" + name);
        browser.see("#results", shown);
    }

    /** Runs the steps while the service holds back its next request to this route. */
    static void whileFrozen(String route, Runnable steps) {
        CompletableFuture<Void> thawed = new CompletableFuture<>();
        CompletableFuture<Void> reached = new CompletableFuture<>();
        rig.tap.beforeNext(route, () -> {
            reached.complete(null);
            thawed.join();
        });
        try {
            steps.run();
            browser.until("a request to " + route, reached::isDone);
        } finally {
            thawed.complete(null);
        }
    }
}
