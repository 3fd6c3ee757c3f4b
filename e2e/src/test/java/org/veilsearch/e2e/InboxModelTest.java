package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Storage;

/** Random histories of an inbox against word counts, through two replicas behind a round-robin proxy. */
@Tag("long")
class InboxModelTest {
    private static final List<String> WORDS = List.of("gas", "oil", "price", "pipe", "zinc", "quartz", "ore");

    @ParameterizedTest
    @CsvSource({"PEKS, 40, 600", "RANKED, 30, 300", "RANKED_PAILLIER, 6, 20"})
    void agreesWithTheModelWholeAndInRanges(Scheme scheme, int steps, int first, @TempDir Path folder) {
        Random random = new Random(steps);
        Map<String, List<String>> live = new TreeMap<>();
        Map<String, List<String>> everSent = new TreeMap<>();
        try (Rig rig = new Rig(folder, Storage.SHARED.settings()).withReplica()) {
            DocumentCollection inbox = rig.create(scheme);
            Invitation sender = inbox.access().invite("");
            for (int step = 0; step < steps; step++) {
                int choice = step == 0 ? 9 : random.nextInt(8);
                if (choice < 2) {
                    List<String> ids = live.keySet().stream()
                            .filter(id -> random.nextInt(10) == 0)
                            .toList();
                    inbox.remove(ids);
                    ids.forEach(live::remove);
                } else if (choice == 2) {
                    rig.reclaimEverything();
                } else {
                    List<Document> batch = Stream.generate(() -> words(random, 1 + random.nextInt(6)))
                            .limit(step == 0 ? first : 1 + random.nextInt(3))
                            .map(words -> Document.ofText(String.join("-", words), String.join(" ", words)))
                            .toList();
                    sender.sendAll(
                            batch,
                            AddOptions.defaults()
                                    .withListener(sent -> live.put(
                                            sent.id().orElseThrow(),
                                            List.of(sent.name().split("-")))));
                }
                everSent.putAll(live);
                ask(
                        inbox,
                        live,
                        everSent.values(),
                        words(random, 2).stream().distinct().toList(),
                        step % 2 * 2 + 1);
            }
            assertThat(inbox.verify().problems()).isEmpty();
            assertThat(rig.tap.servedBy()).hasSize(2);
        }
    }

    private static void ask(
            DocumentCollection inbox,
            Map<String, List<String>> live,
            Collection<List<String>> everSent,
            List<String> words,
            int ranges) {
        SearchOptions options = Rig.ALL.withRanges(ranges).withFlat(ranges > 1);
        if (!inbox.scheme().isRanked()) {
            assertThat(inbox.search(String.join(" ", words), options).hits())
                    .extracting(hit -> hit.document().id())
                    .containsExactlyInAnyOrderElementsOf(live.keySet().stream()
                            .filter(id -> live.get(id).containsAll(words))
                            .toList());
            return;
        }
        Map<String, Integer> weights = RankedWeights.of(words, everSent);
        ToIntFunction<String> score = id -> words.stream()
                .mapToInt(word -> weights.get(word)
                        * RankedWeights.saturated(
                                Collections.frequency(live.get(id), word),
                                live.get(id).size()))
                .sum();
        SearchResult result = inbox.search(String.join(" ", words), options.withLimit(5));
        assertThat(result.setAside()).isEmpty();
        assertThat(result.hits())
                .allMatch(hit -> hit.score().getAsInt()
                        == score.applyAsInt(hit.document().id()))
                .extracting(hit -> hit.score().getAsInt())
                .isEqualTo(live.keySet().stream()
                        .map(score::applyAsInt)
                        .filter(each -> each > 0)
                        .sorted(Comparator.reverseOrder())
                        .limit(5)
                        .toList());
    }

    private static List<String> words(Random random, int count) {
        return random.ints(count, 0, WORDS.size()).mapToObj(WORDS::get).toList();
    }
}
