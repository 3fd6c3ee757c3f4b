package org.veilsearch.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Tap;
import tools.jackson.databind.JsonNode;

/** The routes by which an application pages through its documents and changes them. */
class ApplicationRoutesTest extends WithGateway {
    private static final String CASES = """
            [{"name": "a", "text": "gas", "source": "cases/1", "fields": {"amount": 900, "status": "open", "draft": true}},
             {"name": "b", "text": "gas", "fields": {"amount": 1000.5, "status": "open"}},
             {"name": "c", "text": "gas", "fields": {"amount": 5, "status": "closed"}}]""";

    private String first;

    @BeforeEach
    void addCases() {
        create("compact");
        first = json(post(main, base + "/documents", CASES), 201).get("id").asString();
    }

    @Test
    void aSortedPageWithCountsTakesOneRequest() {
        rig.tap.reset();
        JsonNode page = search("q=amount:%3E10&sort=amount:desc&countBy=status&countBy=draft");
        assertThat(rig.tap.exchanges)
                .extracting(Tap.Exchange::route)
                .containsOnlyOnce("GET manifest")
                .noneMatch(route -> route.contains("documents"));
        assertThat(names(page)).containsExactly("b", "a");
        assertThat(page.get("counts")).hasToString("{\"status\":{\"open\":2},\"draft\":{\"true\":1}}");
        assertThat(json(get(main, base + "/documents?sort=amount:asc&limit=1"), 200)
                        .at("/documents/0/fields/amount/0")
                        .asString())
                .isEqualTo("5");
        assertThat(json(get(main, base + "/documents?source=cases/1"), 200)
                        .at("/documents/0/id")
                        .asString())
                .isEqualTo(first);
        assertThat(json(get(main, base + "/values?field=status"), 200)).hasToString("[\"open\",\"closed\"]");
        assertThat(json(get(main, base + "/texts?id=" + page.at("/hits/0/id").asString() + "&id=" + first), 200)
                        .findValuesAsString("name"))
                .containsExactly("b", "a");
        assertThat(detail(get(main, base + "/search?q=gas&countBy=due-date"), 400))
                .contains("'due-date'");
    }

    @Test
    void aPatchChangesWhatItNamesUnlessItsVersionIsStale() {
        String path = base + "/documents/" + first;
        String tag = get(main, path + "/text").headers().firstValue("ETag").orElseThrow();
        HttpResponse<byte[]> changed = patch(
                path,
                "{\"title\": \"T\", \"fields\": {\"status\": \"closed\", \"draft\": null}, \"add\": {\"amount\": 1}}",
                tag);
        assertThat(json(changed, 200).get("fields"))
                .hasToString("{\"amount\":[\"900\",\"1\"],\"status\":[\"closed\"]}");
        assertThat(List.of(tag, changed.headers().firstValue("ETag").orElseThrow()))
                .containsExactly("\"1\"", "\"2\"");

        assertProblem(patch(path, "{\"title\": \"Late\"}", tag), 412, "stale-version");
        assertThat(detail(patch(path, "{\"fields\": {\"tag\": [null]}}", "*"), 400))
                .contains("'tag'");
        assertThat(detail(patch(path, "{\"text\": \"oil\"}", "*"), 400)).contains("unknown key");
        assertProblem(patch(base + "/documents/" + Ids.random(), "{}", "*"), 404, "unknown-document");
        assertThat(json(patch(base + "/documents?id=" + first, "{\"date\": \"2001-05-13T10:00:00Z\"}", "*"), 200)
                        .at("/0/version")
                        .asInt())
                .isEqualTo(3);
        assertThat(names(search("q=subject:T+before:2002"))).containsExactly("a");
    }

    @Test
    void aRepeatWithTheSameKeyStoresNothingTwice() {
        byte[] twins = "[{\"name\": \"d\", \"text\": \"oil\"}, {\"name\": \"d\", \"text\": \"oil\"}]".getBytes(UTF_8);
        byte[] file = (part("file", "e.txt", "oil") + "--cut--\r\n").getBytes(UTF_8);
        List<List<String>> ids = new ArrayList<>();
        for (String key : List.of("one", "one", "two")) {
            ids.add(json(
                            main.send(
                                    "POST",
                                    base + "/documents",
                                    twins,
                                    "Content-Type",
                                    "application/json",
                                    "Idempotency-Key",
                                    key),
                            201)
                    .findValuesAsString("id"));
            json(
                    main.send(
                            "POST",
                            base + "/documents",
                            file,
                            "Content-Type",
                            "multipart/form-data; boundary=cut",
                            "Idempotency-Key",
                            key),
                    201);
        }
        assertThat(ids.get(1)).isEqualTo(ids.get(0)).doesNotContainAnyElementsOf(ids.get(2));
        assertThat(search("q=oil").get("total").asInt()).isEqualTo(6);
    }

    @Test
    void aReplacedFileStaysForWritersAlone() {
        String file = json(upload(main, "", part("file", "report.pdf", "the original")), 201)
                .get("id")
                .asString();
        json(post(main, base + "/documents?replace=true", "{\"name\": \"report.pdf\", \"text\": \"its text\"}"), 201);
        assertThat(json(get(main, base + "/versions"), 200).findValuesAsString("id"))
                .containsExactly(file);
        assertThat(get(main, base + "/documents/" + file).body())
                .asString(UTF_8)
                .isEqualTo("the original");

        String token = json(post(main, "/api/tokens", "{\"collections\": [\"" + name + "\"], \"readOnly\": true}"), 201)
                .get("token")
                .asString();
        RawHttp reader = new RawHttp(gateway.address(), token);
        assertProblem(get(reader, base + "/versions"), 403, "forbidden");
        assertProblem(get(reader, base + "/documents/" + file), 404, "unknown-document");
        assertThat(main.send("DELETE", base + "/versions", new byte[0]).statusCode())
                .isEqualTo(204);
        assertProblem(get(main, base + "/documents/" + file), 404, "unknown-document");
    }

    private HttpResponse<byte[]> patch(String path, String json, String ifMatch) {
        return main.send("PATCH", path, json.getBytes(UTF_8), "Content-Type", "application/json", "If-Match", ifMatch);
    }
}
