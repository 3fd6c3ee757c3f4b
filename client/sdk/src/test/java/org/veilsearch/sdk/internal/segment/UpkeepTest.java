package org.veilsearch.sdk.internal.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.sdk.internal.state.LocalState;

/** Erasing removed documents, and when adds commit. */
class UpkeepTest {
    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "HXT"})
    void aWriterThatStaysOpenErasesWithinADayByItself(Scheme scheme) {
        MemoryService service = new MemoryService(scheme);
        DocumentCollection collection = service.device();
        Set<String> holdingRemoved = addFiveAndRemoveOne(service, collection);
        service.pass(Duration.ofHours(11));
        collection.remove(List.of(collection.find("f1").id()));
        assertThat(service.liveObjects).isEqualTo(holdingRemoved);
        service.pass(Duration.ofHours(2));
        assertThat(service.liveObjects).doesNotContainAnyElementsOf(holdingRemoved);
        assertThat(collection.search("gas").total()).isEqualTo(3);
    }

    @Test
    void anyLaterWriteErasesWhatAClosedClientRemoved() {
        MemoryService service = new MemoryService(Scheme.COMPACT);
        LocalState state = MemoryService.state(null, Long.MAX_VALUE, (collection, step, done, total) -> {});
        Set<String> holdingRemoved = addFiveAndRemoveOne(service, service.device(state));
        state.close();
        service.pass(Duration.ofHours(13));
        assertThat(service.device().search("gas").total()).isEqualTo(4);
        assertThat(service.liveObjects).as("a search writes nothing").isEqualTo(holdingRemoved);
        service.device().add(Document.ofText("later", "oil"));
        assertThat(service.liveObjects).doesNotContainAnyElementsOf(holdingRemoved);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void addsThatWaitAreCommittedTogetherAndEachHearsOfItsOwn(boolean commitFails) throws Exception {
        MemoryService service = new MemoryService(Scheme.COMPACT);
        DocumentCollection collection = service.device();
        List<FutureTask<List<String>>> adds = IntStream.range(0, 8)
                .mapToObj(i -> new FutureTask<>(() -> {
                    Thread caller = Thread.currentThread();
                    List<String> heard = new ArrayList<>();
                    String name = i < 2 ? "same" : "f" + i;
                    collection.addAll(
                            List.of(Document.ofText(i == 7 ? "n".repeat(5000) : name, "gas")),
                            AddOptions.defaults().withReplaceByName(true).withListener(outcome -> {
                                assertThat(Thread.currentThread()).isSameAs(caller);
                                heard.add(name + " " + outcome.status());
                            }));
                    return heard;
                }))
                .toList();
        service.after = route -> {
            if (route.equals("commit")) {
                service.after = other -> {};
                service.before = other -> {
                    if (commitFails && other.equals("commit")) {
                        throw MemoryService.unreachable();
                    }
                };
                adds.forEach(UpkeepTest::startAndAwaitQueueing);
            }
        };
        collection.add(Document.ofText("first", "gas"));
        if (commitFails) {
            assertThat(adds).allSatisfy(add -> assertThatThrownBy(add::get).hasCauseInstanceOf(ServiceException.class));
        } else {
            assertThat(adds.get(0).get()).containsExactly("same ADDED");
            assertThat(adds.get(1).get()).containsExactly("same REPLACED");
            assertThat(adds.get(4).get()).containsExactly("f4 ADDED");
            assertThat(adds.get(7).get()).containsExactly("f7 FAILED");
            assertThat(adds).allSatisfy(add -> assertThat(add.get()).hasSize(1));
        }
        assertThat(service.requests).filteredOn("commit"::equals).hasSize(2);
        assertThat(collection.search("gas").total()).isEqualTo(commitFails ? 1 : 7);
    }

    private static void startAndAwaitQueueing(Runnable add) {
        Thread thread = new Thread(add);
        thread.start();
        while (thread.getState() != Thread.State.WAITING) {
            UncheckedWaits.sleep(1);
        }
    }

    private static Set<String> addFiveAndRemoveOne(MemoryService service, DocumentCollection collection) {
        collection.addAll(IntStream.range(0, 5)
                .mapToObj(i -> Document.ofText("f" + i, "gas"))
                .toList());
        collection.remove(List.of(collection.find("f0").id()));
        return Set.copyOf(service.liveObjects);
    }

    @Test
    void anImportCommitsBeforeItsDocumentsFieldsFillTheHeap() {
        MemoryService service = new MemoryService(Scheme.COMPACT);
        DocumentCollection collection = service.device();
        Document.Builder tagged = Document.named("tagged").text("gas");
        IntStream.range(0, 700).forEach(tag -> tagged.field("tag", "t" + tag));

        collection.addAll(Collections.nCopies(300, tagged.build()));

        assertThat(service.requests).filteredOn("commit"::equals).hasSize(2);
        assertThat(collection.search("gas tag:t699").total()).isEqualTo(300);
    }
}
