package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** Several writers, slow writers, lost answers and interruptions. */
@Tag("long")
class WritersTest extends WithRig {
    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "PEKS", "RANKED"})
    void severalWritersAndAReaderAtOnceLoseNothing(Scheme scheme) {
        String name = rig.create(scheme).name();
        Set<String> kept = ConcurrentHashMap.newKeySet();
        ExecutorService threads = Executors.newCachedThreadPool();
        CompletableFuture<?> writers = CompletableFuture.allOf(IntStream.range(0, 4)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> {
                            DocumentCollection own = rig.builder(rig.address())
                                    .stateFolder(folder)
                                    .build()
                                    .open(name);
                            for (int i = 0; i < 18; i++) {
                                String id = own.add(file(writer + "-" + i, "gas"));
                                if (i % 3 == 0) {
                                    own.remove(List.of(id));
                                } else {
                                    kept.add(writer + "-" + i);
                                }
                            }
                        },
                        threads))
                .toArray(CompletableFuture[]::new));
        DocumentCollection reader =
                rig.builder(rig.address()).stateFolder(folder).build().open(name);
        while (!writers.isDone()) {
            List<String> acknowledged = List.copyOf(kept);
            assertThat(new HashSet<>(Rig.find(reader, "gas")).containsAll(acknowledged))
                    .isTrue();
            rig.maintainAfter(Duration.ZERO);
        }
        writers.join();
        threads.shutdown();
        rig.reclaimEverything();
        assertThat(Rig.find(reader, "gas")).hasSize(48).containsExactlyInAnyOrderElementsOf(kept);
        assertThat(reader.verify().problems()).isEmpty();
    }

    @Test
    void twoWritersOfOneFileStoreItOnce() {
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        rig.tap.beforeNext(
                "PUT manifest", () -> other(collection).addAll(List.of(file("same", "gas"), file("changed", "newer"))));
        AddReport report = collection.addAll(List.of(file("same", "gas"), file("changed", "gas")));
        assertThat(report.count(AddOutcome.Status.UNCHANGED)).isOne();
        assertThat(report.count(AddOutcome.Status.OVERTAKEN)).isOne();
        rig.reclaimEverything();
        assertThat(Rig.find(collection, "gas")).containsExactly("same");
        assertThat(Rig.find(collection, "newer")).containsExactly("changed");
        assertThat(collection.verify().problems()).isEmpty();
    }

    @Test
    void aRewriteKeepsTheRemovalsMadeWhileItRan() {
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        collection.addAll(files(6, "gas"));
        collection.remove(List.of(collection.find("f0").id()));
        rig.tap.beforeNext(
                "PUT manifest",
                () -> other(collection)
                        .remove(List.of(other(collection).find("f1").id())));
        collection.purge();
        rig.tap.beforeNext(
                "PUT manifest",
                () -> other(collection)
                        .remove(List.of(other(collection).find("f2").id())));
        collection.reindex();
        assertThat(Rig.find(collection, "gas")).containsExactlyInAnyOrder("f3", "f4", "f5");
    }

    @Test
    void aSearchOutlivesTheSegmentsThatItStartedOn() {
        DocumentCollection collection = rig.create(Rig.searchedOnTheService(Scheme.HXT));
        collection.addAll(files(3, "gas"));
        rig.tap.beforeNext("POST search/hxt", () -> {
            other(collection).reindex();
            rig.reclaimEverything();
        });
        assertThat(Rig.find(collection, "gas")).hasSize(3);
        assertThat(rig.tap.to("POST search/hxt")).hasSize(2);
    }

    @Test
    void reclaimingWaitsForASlowWriterAndAnExpiredOneChangesNothing() {
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        rig.tap.beforeNext(
                "PUT manifest", () -> IntStream.range(0, 4).forEach(i -> rig.maintainAfter(Duration.ofHours(5))));
        collection.add(file("slow", "gas"));
        rig.tap.beforeNext("PUT manifest", rig::reclaimEverything);
        assertThatThrownBy(() -> collection.add(file("late", "gas"))).hasMessageContaining("run the operation again");
        assertThat(Rig.find(collection, "gas")).containsExactly("slow");
        assertThat(collection.verify().problems()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"COMPACT, POST documents", "COMPACT, PUT segments/ID", "COMPACT, PUT manifest", "PEKS, POST documents"})
    void aWriteWhoseAnswerIsLostIsDoneOnce(Scheme scheme, String route) {
        DocumentCollection collection = rig.create(scheme);
        AtomicInteger losses = new AtomicInteger(2);
        rig.tap.rewrite(route, answer -> losses.getAndDecrement() > 0 ? null : answer);
        assertThat(collection.addAll(files(2, "gas")).count(AddOutcome.Status.ADDED))
                .isEqualTo(2);
        assertThat(losses.get()).isNegative();
        rig.reclaimEverything();
        assertThat(Rig.find(collection, "gas")).hasSize(2);
        assertThat(collection.verify().problems()).isEmpty();
    }

    @Test
    void anInterruptedImportResumesAfterItsLastSegment() {
        DocumentCollection collection =
                rig.builder(rig.address()).build().create(rig.newName(), CollectionOptions.of(Scheme.COMPACT));
        // Six fill a segment, and their words are more than Lucene buffers at once.
        List<Document> documents = IntStream.range(0, 7)
                .mapToObj(i -> file(
                                "f" + i,
                                IntStream.range(0, 150_000)
                                        .mapToObj(word -> "t" + i + "x" + word)
                                        .collect(Collectors.joining(" ", "gas ", " ".repeat(19 << 20))))
                        .toBuilder()
                        .withoutOriginal()
                        .build())
                .toList();
        AddOptions interrupting = AddOptions.defaults().withListener(outcome -> {
            throw new IllegalStateException("interrupted");
        });
        assertThatThrownBy(() -> collection.addAll(documents, interrupting)).hasMessage("interrupted");
        long stored = collection.list().total();
        assertThat(stored).isEqualTo(6);

        AddReport report = other(collection).addAll(documents);
        assertThat(report.count(AddOutcome.Status.UNCHANGED)).isEqualTo(stored);
        assertThat(Rig.find(collection, "gas")).hasSize(7);
        assertThat(Rig.find(collection, "t0x77 OR t5x149999")).containsExactlyInAnyOrder("f0", "f5");
    }

    @Test
    void aLargeFileThatChangesOrVanishesIsReportedAndTheRestAreStored() {
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        AtomicInteger reads = new AtomicInteger();
        Document changing = Document.named("changing")
                .original(() -> new ByteArrayInputStream(Damage.flipped(new byte[3 << 20], reads.incrementAndGet())))
                .build();
        Document vanished =
                Document.named("vanished").original(folder.resolve("absent")).build();
        AddReport report = other(collection).addAll(List.of(file("a", "gas"), changing, vanished, file("b", "gas")));
        assertThat(report.failures()).extracting(AddOutcome::name).containsExactlyInAnyOrder("changing", "vanished");
        assertThat(Rig.names(collection.list())).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aClientOfADroppedCollectionCannotWriteToItsSuccessor() {
        DocumentCollection old = rig.create(Scheme.COMPACT);
        other(old).drop();
        DocumentCollection successor = rig.client().create(old.name(), CollectionOptions.of(Scheme.COMPACT));
        assertThatThrownBy(() -> old.add(file("a", "gas"))).hasMessageContaining("was dropped");
        assertThatThrownBy(old::drop).hasMessageContaining("was dropped");
        assertThat(successor.list().total()).isZero();
    }

    private static DocumentCollection other(DocumentCollection collection) {
        return rig.builder(rig.address()).build().open(collection.name());
    }
}
