package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.e2e.RankedWeights.saturated;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.RankedRound;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** Searches of ranked inboxes: exact answers as documents come and go, and as sums are lost. */
class RankedTest extends WithRig {
    private static final String ROUTE = "POST search/ranked";
    static final SearchOptions TOP = SearchOptions.defaults().withLimit(3).withSnippets(false);

    @Test
    void theSumsOfRemovedDocumentsAreDeleted() throws IOException {
        rig.maintainAfter(Duration.ZERO);
        List<Path> others = cachedSums();
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        List<String> ids = IntStream.range(0, 17)
                .mapToObj(i -> inbox.add(Document.ofText("note-" + i, "freight")))
                .toList();
        rig.maintainAfter(Duration.ZERO);
        assertThat(cachedSums()).hasSize(others.size() + 5);

        inbox.remove(ids.subList(0, 16));
        rig.maintainAfter(Duration.ZERO);

        assertThat(inbox.search("freight").hits()).hasSize(1);
        assertThat(cachedSums())
                .filteredOn(file -> !others.contains(file))
                .extracting(file -> file.getFileName().toString())
                .containsExactlyInAnyOrder("sum-0-2", "sum-1-0", "sum-2-0");
    }

    private List<Path> cachedSums() throws IOException {
        try (Stream<Path> files = Files.walk(Files.createDirectories(rig.data.resolve("derived")))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    @ParameterizedTest
    @CsvSource({"RANKED, 400, 25", "RANKED_PAILLIER, 10, 2"})
    void equalsBruteForceThroughAddsRemovalsAndLostSums(Scheme scheme, int perStep, int queriesPerStep)
            throws IOException {
        Random random = new Random(perStep);
        Supplier<String> word = () -> "w" + Math.min(random.nextInt(perStep), random.nextInt(perStep));
        DocumentCollection inbox = rig.create(scheme);
        assertThat(inbox.search("w1").hits()).isEmpty();
        Map<String, List<String>> live = new TreeMap<>();
        List<List<String>> everAdded = new ArrayList<>();
        for (int step = 0; step < 3; step++) {
            List<Document> batch = new ArrayList<>();
            for (int i = 0; i < perStep; i++) {
                List<String> words = Stream.generate(word)
                        .limit(5)
                        .flatMap(each -> Collections.nCopies(1 + random.nextInt(9), each).stream())
                        .toList();
                live.put(step + "-" + i, words);
                everAdded.add(words);
                batch.add(Document.ofText(step + "-" + i, String.join(" ", words)));
            }
            assertThat((step == 1
                                    ? inbox.addAll(batch)
                                    : inbox.access().invite("").sendAll(batch, AddOptions.defaults()))
                            .failures())
                    .isEmpty();
            if (step == 2) {
                rig.whileStopped(() -> FileSystemUtils.deleteRecursively(rig.data.resolve("derived")));
            }
            for (int query = 0; query < queriesPerStep; query++) {
                Set<String> words =
                        Stream.generate(word).limit(1 + random.nextInt(4)).collect(Collectors.toSet());
                Map<String, Integer> weights = RankedWeights.of(words, everAdded);
                ToIntFunction<List<String>> score = text -> words.stream()
                        .mapToInt(each -> weights.get(each) * saturated(Collections.frequency(text, each), text.size()))
                        .sum();
                SearchResult result = inbox.search(String.join(" ", words), TOP.withFlat(query % 5 == 1));
                assertThat(result.setAside()).isEmpty();
                assertThat(result.hits().stream()
                                .map(hit -> hit.score().orElseThrow())
                                .toList())
                        .isEqualTo(live.values().stream()
                                .map(score::applyAsInt)
                                .filter(value -> value > 0)
                                .sorted(Comparator.reverseOrder())
                                .limit(3)
                                .toList());
                assertThat(result.hits())
                        .allMatch(
                                hit -> score.applyAsInt(live.get(hit.document().name()))
                                        == hit.score().orElseThrow());
                for (Hit best :
                        result.hits().stream().limit(query % 2 == 0 ? 1 : 0).toList()) {
                    inbox.remove(List.of(best.document().id()));
                    live.remove(best.document().name());
                }
            }
            rig.reclaimEverything();
        }
        assertThat(inbox.verify().problems()).isEmpty();
        inbox.drop();
        rig.reclaimEverything();
    }

    @Test
    void givenKeywordsScore15AndPagesFollowEachOther() {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        inbox.addAll(List.of(
                Document.named("given")
                        .keyword("gas")
                        .field("from", "ann@example.org")
                        .build(),
                Document.named("twice").title("Gas").text("gas").build(),
                Document.ofText("often", "gas ".repeat(14)),
                Document.ofText("never", "oil")));
        assertThat(inbox.search("gas from:ann@example.org").hits())
                .extracting(hit -> hit.score().orElseThrow())
                .containsExactly(2 * 15 + 8 * saturated(1, 0), 2 * saturated(14, 14), 2 * saturated(2, 2));
        assertThat(Rig.names(inbox.search("gas", TOP.withLimit(2).withOffset(2))))
                .containsExactly("twice");
    }

    @Test
    void aQuerySeesOneVersionWhileOthersWriteAndSurvivesARestart() {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        inbox.addAll(files(300, "oil"));
        String removed = inbox.add(file("removed", "gas gas gas"));
        inbox.add(file("kept", "gas"));
        inbox.search("oil", TOP);
        AtomicBoolean first = new AtomicBoolean(true);
        rig.tap.rewrite(ROUTE, answer -> {
            if (first.getAndSet(false)) {
                DocumentCollection other = rig.builder(rig.address()).build().open(inbox.name());
                other.remove(List.of(removed));
                other.add(file("later", "gas gas"));
                rig.maintainAfter(Duration.ZERO);
                assertThatCode(() -> rig.whileStopped(() -> {})).doesNotThrowAnyException();
            }
            return answer;
        });
        SearchResult during = inbox.search("gas", TOP);
        assertThat(Rig.names(during)).containsExactly("removed", "kept");
        assertThat(during.setAside()).isEmpty();
        assertThat(Rig.names(inbox.search("gas", TOP))).containsExactly("later", "kept");
    }

    @Test
    void theFirstRoundShowsNeitherTheWordsNorTheirNumber() {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        inbox.add(file("a", "gas"));
        inbox.search("gas");
        rig.tap.reset();
        List.of("oil", "oil", "a1 b1 c1 d1 e1 f1").forEach(inbox::search);
        List<byte[]> queries = rig.tap.to(ROUTE).stream()
                .flatMap(each ->
                        Stream.ofNullable(RankedRound.decode(each.body()).opening()))
                .map(RankedRound.Opening::query)
                .toList();
        assertThat(queries).hasSize(3).allMatch(query -> query.length == queries.get(0).length);
        assertThat(Arrays.equals(queries.get(0), queries.get(1))).isFalse();
    }

    @Test
    void tooManyWordsAndExpiredOrMalformedQueriesAreRefused() {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        inbox.add(file("a", "gas"));
        String tooMany = IntStream.range(0, 17).mapToObj(i -> "w" + i).collect(Collectors.joining(" "));
        assertThatThrownBy(() -> inbox.search(tooMany))
                .isInstanceOf(UnsupportedQueryException.class)
                .hasMessageContaining("up to 16");
        inbox.search("gas");
        byte[] lastRound = rig.tap.to(ROUTE).get(2).body();
        RankedRound outside = new RankedRound(
                RankedRound.decode(lastRound).handle(), null, List.of(new RankedRound.Node(0, 5)), List.of());
        assertThatThrownBy(() -> rig.api(inbox).search("ranked", outside.encode()))
                .hasMessageContaining("forest lacks");
        RankedRound junk = new RankedRound(
                Ids.random(), new RankedRound.Opening(new byte[99], 1, List.of(), true), List.of(), List.of());
        assertThatThrownBy(() -> rig.api(inbox).search("ranked", junk.encode()))
                .hasMessageContaining("ranked query is damaged");
        rig.maintainAfter(Duration.ofMinutes(16));
        assertThatThrownBy(() -> rig.api(inbox).search("ranked", lastRound)).hasMessageContaining("expired");
    }

    @Test
    void aDamagedIndexIsAnErrorThatNamesItsDocument() throws IOException {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        inbox.add(file("a", "gas"));
        Path pack = Rig.ofKind("DREC", rig.blobsOf(() -> inbox.add(file("b", "gas"))));
        Damage.replace(pack, Damage.flipped(Files.readAllBytes(pack), 9000));
        String id = inbox.find("b").id();
        assertThatThrownBy(() -> inbox.search("gas"))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining(id);
        assertThat(inbox.verify().problems()).singleElement().asString().contains(id);
        inbox.remove(List.of(id));
        assertThat(Rig.find(inbox, "gas")).containsExactly("a");
    }

    @Test
    void aLongSearchOutlastsItsFirstLifetimeAndHugeRecordsAreRefused() {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        List<Document> documents = new ArrayList<>(files(300, "gas"));
        documents.add(
                Document.named("huge").field("matter", "x".repeat(250_000)).build());
        assertThat(inbox.addAll(documents).failures())
                .extracting(AddOutcome::name)
                .containsExactly("huge");
        rig.tap.rewrite(ROUTE, answer -> {
            rig.maintainAfter(Duration.ofMinutes(8));
            return answer;
        });
        assertThat(Rig.find(inbox, "gas")).hasSize(300);
        assertThat(rig.tap.to(ROUTE).size()).isGreaterThanOrEqualTo(5);
    }

    @Test
    void aRareWordOutweighsACommonOneThatIsRepeated() {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        inbox.addAll(files(20, "price"));
        inbox.addAll(
                List.of(file("advertisement", "price ".repeat(40)), file("caps", "caps"), file("both", "price caps")));

        assertThat(Rig.names(inbox.search("price caps", TOP))).containsExactly("both", "caps", "advertisement");
        assertThat(Rig.find(inbox, "price AND caps")).containsExactly("both");
        assertThat(Rig.find(inbox, "w3 price AND caps")).containsExactlyInAnyOrder("both", "f3");
        assertThat(Rig.find(inbox, "price AND (w3 OR w4)")).containsExactlyInAnyOrder("f3", "f4");
        assertThat(Rig.names(inbox.search(Query.words("absent").and(Query.words("caps")))))
                .isEmpty();
    }

    @Test
    void freeTextKeepsItsRarestWords() {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        String common = IntStream.range(0, 20).mapToObj(i -> "common" + i).collect(Collectors.joining(" "));
        inbox.addAll(List.of(file("a", common), file("b", common), file("rare", "zebra")));

        assertThat(Rig.names(inbox.search(Query.any(common + " " + common.replace("common", "absent") + " zebra"))))
                .containsExactlyInAnyOrder("a", "b", "rare");
        assertThat(inbox.search(Query.any("what is it")).hits()).isEmpty();
    }

    @Test
    void aSearchThatMeetsAWrongSumRunsAgainFlat() {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        inbox.addAll(files(300, "oil"));
        inbox.search("oil");
        AtomicBoolean first = new AtomicBoolean(true);
        rig.tap.rewrite(ROUTE, answer -> {
            RankedRound.Reply real = RankedRound.Reply.decode(answer);
            byte[] scores = real.scores().clone();
            if (first.getAndSet(false)) {
                // The second of the 38 sums, which does not have the word, now claims a score that its children lack.
                scores[scores.length - 4 * 37 + 1]++;
            }
            return new RankedRound.Reply(real.slots(), real.live(), real.digest(), scores, real.documents()).encode();
        });
        rig.tap.exchanges.clear();

        SearchResult result = inbox.search("w299", TOP);

        assertThat(Rig.names(result)).containsExactly("f299");
        assertThat(result.setAside()).singleElement().asString().contains("ran again without them");
        assertThat(rig.tap.to(ROUTE).stream()
                        .map(each -> RankedRound.decode(each.body()))
                        .filter(round -> round.opening() != null))
                .extracting(round -> round.nodes().get(0).level())
                .containsExactly(1, 0);
    }

    @Nested
    class Audit extends RankedAuditCases {}
}
