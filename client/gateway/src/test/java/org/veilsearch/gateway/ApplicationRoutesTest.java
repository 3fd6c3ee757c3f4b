package org.veilsearch.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.internal.HitJson;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Tap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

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
        search("q=oil");
        rig.tap.reset();
        JsonNode page = search("q=amount:%3E10&sort=amount:desc&countBy=status&countBy=draft");
        assertThat(rig.tap.exchanges).extracting(Tap.Exchange::route).containsExactly("GET manifest");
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
    void aKeptCollectionGivesWayToTheOneThatTakesItsName() {
        assertThat(names(search("q=gas"))).hasSize(3);
        assertThat(delete(main, base).statusCode()).isEqualTo(204);
        create("hxt");
        json(upload(main, "", part("file", "new.txt", "gas")), 201);
        assertThat(names(search("q=gas"))).containsExactly("new.txt");

        rig.tap.answer("GET manifest", "{\"version\": 0, \"manifest\": \"\", \"commit\": \"\"}".getBytes(UTF_8));
        assertProblem(get(main, base + "/search?q=gas"), 502, "rollback");
        rig.tap.reset();
        assertThat(names(search("q=gas"))).containsExactly("new.txt");
        delete(main, base);
        assertProblem(get(main, base + "/search?q=gas"), 404, "unknown-collection");
    }

    @Test
    void aPostedQueryIsAReadAndAFieldsValueIsNeverSyntax() {
        String client = "Lee, \"Ann\" OR *";
        json(
                patch(
                        base + "/documents/" + first,
                        JsonMapper.shared().writeValueAsString(Map.of("add", Map.of("client", client))),
                        "*"),
                200);
        byte[] form = ("q=gas&field=" + URLEncoder.encode("client=" + client, UTF_8)).getBytes(UTF_8);
        HttpResponse<byte[]> found = issue("{}")
                .send(
                        "POST",
                        base + "/search",
                        form,
                        "Content-Type",
                        "application/x-www-form-urlencoded",
                        "X-HTTP-Method-Override",
                        "GET");
        assertThat(names(json(found, 200))).containsExactly("a");
    }

    @Test
    void everyAnswerCountsItsRequestsToTheService() {
        for (Supplier<HttpResponse<byte[]>> call : List.<Supplier<HttpResponse<byte[]>>>of(
                () -> get(main, base + "/documents/" + first + "/text"),
                () -> get(main, base + "/search?q=%22open"),
                () -> upload(main, "", part("file", "d.txt", "oil")),
                () -> delete(main, base + "/documents?id=" + first))) {
            rig.tap.reset();
            assertThat(call.get().headers().firstValue("Veilsearch-Requests").orElseThrow())
                    .startsWith(rig.tap.exchanges.size() + ";sent="
                            + rig.tap.exchanges.stream()
                                    .mapToInt(each -> each.body().length)
                                    .sum() + ";");
        }
        assertThat(names(search("q=gas"))).containsExactlyInAnyOrder("b", "c");
    }

    @Test
    void aTextComesWithEveryMatchAndOtherwiseAsTheCommandLinePrintsIt() {
        String text = "Prices rose. " + "More words. ".repeat(300) + "The price fell.";
        String id = json(upload(main, "", part("file", "long.txt", text)), 201)
                .get("id")
                .asString();
        String path = base + "/documents/" + id + "/text";

        assertThat(json(get(main, path + "?q=pricing&any=true"), 200)
                        .get("highlights")
                        .valueStream()
                        .map(span -> text.substring(
                                span.get("start").asInt(), span.get("end").asInt())))
                .containsExactly("Prices", "price");
        assertThat(json(get(main, path + "?q=price+-rose"), 200).get("highlights"))
                .hasSize(1);
        DocumentCollection direct = rig.client().open(name);
        assertThat(json(get(main, path), 200)).isEqualTo(asJson(HitJson.of(direct.read(id))));
        assertThat(search("q=fell&sort=best").at("/hits/0"))
                .isEqualTo(asJson(HitJson.of(
                        direct.search("fell", SearchOptions.defaults().withSort(Sort.BEST))
                                .hits()
                                .get(0))));
    }

    @Test
    void theDocumentsWithoutTextCanBeListed() {
        rig.client()
                .open(name)
                .add(Document.named("scan.png")
                        .text("")
                        .textProblem("it is a picture")
                        .build());
        JsonNode listed = json(get(main, base + "/documents?unindexed=true"), 200);
        assertThat(listed.findValuesAsString("name")).containsExactly("scan.png");
        assertThat(listed.get("total").asInt()).isEqualTo(1);
    }

    @Test
    void anExportHoldsEachOriginalUnderASafeNameOfItsOwn() throws IOException {
        List<String> names = List.of("../up.txt", "C:/x", "Same", "same", "same/below", "manifest.csv");
        for (String each : names) {
            json(post(main, base + "/documents", "{\"name\": \"" + each + "\", \"text\": \"oil " + each + "\"}"), 201);
        }
        Map<String, String> files = unzip(get(main, base + "/export?q=oil"));

        assertThat(files).hasSize(7).containsEntry("__/up.txt", "oil ../up.txt").containsEntry("C_/x", "oil C:/x");
        assertThat(files.values())
                .containsAll(names.stream().map(each -> "oil " + each).toList());
        assertThat(files.keySet().stream()
                        .map(path -> path.toLowerCase(Locale.ROOT).split("/", -1)[0]))
                .doesNotHaveDuplicates();
        assertThat(files.get("manifest.csv")).hasLineCount(7).contains("\"__/up.txt\"");
        assertThat(unzip(get(main, base + "/export?id=" + first))).containsOnlyKeys("a", "manifest.csv");
        assertThat(unzip(get(main, base + "/export?field=status%3Dopen"))).containsOnlyKeys("a", "b", "manifest.csv");
        assertThat(unzip(get(main, base + "/export"))).hasSize(10);
        assertProblem(get(main, base + "/export?id=" + Ids.random()), 404, "unknown-document");
        assertProblem(get(main, base + "/export?q="), 400, "query-syntax");
        rig.tap.rewrite("GET documents/ID/original", answer -> Damage.flipped(answer, answer.length - 1));
        assertProblem(get(main, base + "/export?id=" + first), 502, "damaged-object");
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

    private static JsonNode asJson(Object value) {
        return JsonMapper.shared().readTree(JsonMapper.shared().writeValueAsString(value));
    }

    private Map<String, String> unzip(HttpResponse<byte[]> response) throws IOException {
        Map<String, String> files = new HashMap<>();
        try (ZipFile zip = new ZipFile(
                Files.write(folder.resolve("export.zip"), response.body()).toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                files.put(entry.getName(), new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
            }
        }
        return files;
    }

    private HttpResponse<byte[]> patch(String path, String json, String ifMatch) {
        return main.send("PATCH", path, json.getBytes(UTF_8), "Content-Type", "application/json", "If-Match", ifMatch);
    }
}
