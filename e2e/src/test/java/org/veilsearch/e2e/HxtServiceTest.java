package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.IndexRound;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** What the service of an {@code hxt} collection can get away with, and what it is shown. */
class HxtServiceTest extends WithRig {
    private static final String SEARCH = "POST search/hxt";
    private static final String READ = "POST documents/read";
    private static final Format SUMS = new Format("HXSU", 1, "sums");
    private static final int BLOCK = 16;
    private static final int CANDIDATES = 4;

    @Test
    void aHiddenMatchIsAnError() {
        DocumentCollection collection = collection();
        assertThat(Rig.find(collection, "gas oil ore")).hasSize(1);
        cheatInSums(sums -> {
            Arrays.fill(sums, sums.length - CANDIDATES * BLOCK, sums.length, (byte) 0);
            return sums;
        });
        assertThatThrownBy(() -> collection.search("gas oil ore")).isInstanceOf(DamagedDataException.class);
    }

    /** Whatever a spoilt sum's term and candidate, the client sends the same requests and fails in the same words. */
    @Test
    void aSpoiltSumShowsNothingOfItsTerm() {
        DocumentCollection collection = collection();
        Set<String> seen = new HashSet<>();
        for (int sum = 0; sum < 2 * CANDIDATES; sum++) {
            int at = Format.HEADER_BYTES + sum * BLOCK;
            rig.tap.reset();
            cheatInSums(sums -> {
                sums[at] ^= 1;
                return sums;
            });
            Throwable error = catchThrowable(() ->
                    collection.search("gas oil ore", SearchOptions.defaults().withSnippets(true)));
            assertThat(error).isInstanceOf(DamagedDataException.class);
            assertThat(rig.tap.to(SEARCH)).hasSize(2);
            seen.add(error.getMessage()
                    + rig.tap.exchanges.stream()
                            .map(each -> each.route() + each.body().length)
                            .toList());
        }
        assertThat(seen).hasSize(1);
    }

    @Test
    void positionsOfTheServicesChoiceGetNoToken() {
        DocumentCollection collection = collection();
        Encoder positions =
                new Format("HXPO", 1, "positions").encoder().i32(CANDIDATES).i32(CANDIDATES);
        IntStream.range(0, CANDIDATES).forEach(position -> positions.i32(1).i32(position));
        cheat(message -> positions.finish());
        assertThatThrownBy(() -> collection.search("gas oil ore")).isInstanceOf(DamagedDataException.class);
        assertThat(rig.tap.to(SEARCH)).hasSize(1);
    }

    @Test
    void textsAreFetchedOnlyForSnippetsThatAreAskedForAndForPhrases() {
        DocumentCollection collection = collection();
        assertThat(collection.search("gas oil").hits())
                .hasSize(2)
                .allMatch(hit -> hit.snippet().isEmpty());
        assertThat(rig.tap.to(READ)).isEmpty();
        assertThat(collection
                        .search("gas oil", SearchOptions.defaults().withSnippets(true))
                        .hits())
                .allMatch(hit -> hit.snippet().isPresent());
        assertThat(rig.tap.to(READ)).hasSize(1);
        assertThat(collection.search("\"gas ore\"").hits()).hasSize(1);
        assertThat(rig.tap.to(READ)).hasSize(2);
    }

    /** The rarest word is "gas", whose documents have each choice of the other two. */
    private DocumentCollection collection() {
        DocumentCollection collection = rig.create(Rig.searchedOnTheService(Scheme.HXT));
        List<String> texts = List.of("gas", "gas oil", "gas ore", "gas oil ore", "oil ore", "ore oil", "oil ore oil");
        collection.addAll(IntStream.range(0, texts.size())
                .mapToObj(i -> file("note" + i, texts.get(i)))
                .toList());
        collection.search("gas");
        rig.tap.reset();
        return collection;
    }

    private void cheatInSums(UnaryOperator<byte[]> change) {
        cheat(message -> SUMS.isKindOf(message) ? change.apply(message) : message);
    }

    private void cheat(UnaryOperator<byte[]> change) {
        rig.tap.rewrite(
                SEARCH,
                answer -> new IndexRound(IndexRound.decode(answer).parts().stream()
                                .map(part -> new IndexRound.Part(part.index(), change.apply(part.message())))
                                .toList())
                        .encode());
    }
}
