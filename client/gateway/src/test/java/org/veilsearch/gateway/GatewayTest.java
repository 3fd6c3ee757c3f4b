package org.veilsearch.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.sdk.Report;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.Rig;
import tools.jackson.databind.JsonNode;

/** The gateway's routes, as any HTTP client sees them. */
class GatewayTest extends WithGateway {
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

        JsonNode usual = search("q=price&trace=true");
        assertThat(usual.at("/hits/0").has("snippet")).isEqualTo(!scheme.equals("hxt"));
        if (scheme.equals("hxt")) {
            assertThat(usual.findValuesAsString("path")).noneMatch(path -> path.endsWith("/documents/read"));
        }
        JsonNode found = search("q=price&trace=true&snippets=true");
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
                .as("a full last page")
                .isFalse();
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
}
