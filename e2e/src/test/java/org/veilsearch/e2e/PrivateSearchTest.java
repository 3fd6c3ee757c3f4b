package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** What a search of the default collection leaves with the service and on the client's disk. */
class PrivateSearchTest extends WithRig {
    @Test
    void anyTwoSearchesMakeTheSameRequestsFromANewDeviceOrAWarmOne() {
        DocumentCollection written = rig.create(Scheme.COMPACT);
        written.addAll(files(200, "natural gas price"));
        String id = written.add(file("long", "quillwort " + "turbine ".repeat(20_000)));
        written.add(Document.named("case").text("oil").field("matter", "A-1").build());
        written.remove(List.of(written.find("f3").id()));
        List<Consumer<DocumentCollection>> uses = List.of(
                collection -> assertThat(collection.search("gas price").hits())
                        .hasSize(10)
                        .allMatch(hit -> hit.snippet().isPresent()),
                collection -> assertThat(collection.search("quillwort").total()).isOne(),
                collection ->
                        assertThat(collection.search("quilwort").suggestion()).contains("quillwort"),
                collection -> assertThat(collection
                                .search("\"natural ga\"* OR oil w/3 x OR matter:a-1 OR turbin~")
                                .total())
                        .isEqualTo(201),
                collection -> assertThat(collection
                                .search(Query.any("what do turbines cost"))
                                .total())
                        .isOne(),
                collection -> assertThat(
                                collection.search("after:2001", Rig.ALL).hits())
                        .hasSize(201),
                collection -> assertThat(collection.complete("qu", 5)).containsExactly("quillwort"),
                collection -> assertThat(collection.complete("e-ma", 5)).isEmpty(),
                collection -> assertThat(collection.read(id).text()).startsWith("quillwort"),
                collection -> assertThatThrownBy(() -> collection.search("form:ann"))
                        .isInstanceOf(QuerySyntaxException.class));
        Set<List<String>> cold = new HashSet<>();
        Set<List<String>> warm = new HashSet<>();
        for (Consumer<DocumentCollection> use : uses) {
            try (Veilsearch device = rig.client()) {
                DocumentCollection collection = device.open(written.name());
                cold.add(requestsOf(() -> use.accept(collection)));
                uses.forEach(next -> warm.add(requestsOf(() -> next.accept(collection))));
            }
        }
        assertThat(cold)
                .singleElement()
                .satisfies(requests -> assertThat(requests).hasSize(1 + 3 * 2));
        assertThat(warm)
                .singleElement()
                .satisfies(requests ->
                        assertThat(requests).singleElement().asString().contains("/manifest"));
    }

    /** A Lucene file says so in its header, so that word would show one whose text is only compressed. */
    @Test
    void noPlaintextReachesTheClientsFolderOrItsTemporaryFiles() {
        // Only Lucene's larger scratch files go to the disk.
        String longText = new Random(1)
                .longs(20_000)
                .mapToObj(Long::toHexString)
                .collect(Collectors.joining(" ", "quillwort ", ""));
        Set<Path> seen = new HashSet<>();
        AtomicLong mostPending = new AtomicLong();
        Set<Path> others = Set.of(temporaryCaches());
        Runnable inspect = () -> Stream.concat(
                        Stream.of(folder), Stream.of(temporaryCaches()).filter(each -> !others.contains(each)))
                .flatMap(root -> Rig.files(root).stream())
                .forEach(file -> {
                    assertThat(file)
                            .content(ISO_8859_1)
                            .doesNotContain("quillwort", "ledgerbook", "Lucene", "LUCN", "DTAB");
                    seen.add(file);
                });
        rig.tap.rewrite("PUT segments/ID", answer -> {
            inspect.run();
            mostPending.accumulateAndGet(
                    Rig.files(folder).stream()
                            .filter(file -> file.toString().endsWith(".new"))
                            .count(),
                    Math::max);
            return answer;
        });
        for (boolean withFolder : List.of(true, false)) {
            Veilsearch.Builder builder = rig.builder(rig.tap.address());
            try (Veilsearch client = (withFolder ? builder.stateFolder(folder) : builder).build()) {
                DocumentCollection collection = client.create(rig.newName(), CollectionOptions.of(Scheme.COMPACT));
                for (int i = 0; i < 5; i++) {
                    collection.add(file("ledgerbook" + i, i == 0 ? longText : "quillwort"));
                }
                FirstFormatWriter.rewrite(rig, collection, 3);
                assertThat(collection.search("quillwort").total()).isEqualTo(5);
                inspect.run();
            }
        }
        assertThat(seen.stream().filter(file -> file.startsWith(folder))).hasSizeGreaterThan(10);
        assertThat(seen.stream().filter(file -> !file.startsWith(folder))).hasSizeGreaterThan(10);
        assertThat(mostPending)
                .as("a segment's two objects, and Lucene's scratch files too")
                .hasValueGreaterThan(2);
        assertThat(Rig.files(folder)).noneMatch(file -> file.toString().endsWith(".new"));
    }

    private static Path[] temporaryCaches() {
        return Stream.of(new File(System.getProperty("java.io.tmpdir")).listFiles())
                .filter(file -> file.getName().startsWith("veilsearch-cache-"))
                .map(File::toPath)
                .toArray(Path[]::new);
    }

    /** Each request's URL and headers, and the sizes of it and its answer. */
    private static List<String> requestsOf(Runnable use) {
        rig.tap.reset();
        use.run();
        return rig.tap.exchanges.stream()
                .map(each -> each.head() + " " + each.body().length + " " + each.answer().length)
                .toList();
    }
}
