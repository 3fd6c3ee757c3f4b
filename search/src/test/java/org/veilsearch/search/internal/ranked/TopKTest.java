package org.veilsearch.search.internal.ranked;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.search.ModulusSize;

/** The search, on plain numbers. */
class TopKTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void equalsBruteForce(boolean batched) {
        Shape shape = batched ? Lattice.SHAPE : new PaillierLayout(ModulusSize.PAPER_1024_WEAK).shape();
        Random random = new Random(9);
        for (int trial = 0; trial < 200; trial++) {
            int rarity = 1 + random.nextInt(300);
            int[] scores = IntStream.range(0, random.nextInt(6000))
                    .map(i -> random.nextInt(rarity) == 0 ? random.nextInt(30) : 0)
                    .toArray();
            int[] bounds = Arrays.stream(scores)
                    .map(score -> score + (random.nextInt(50) == 0 ? random.nextInt(40) : 0))
                    .toArray();
            int k = trial % 20 == 0 ? Integer.MAX_VALUE : 1 + random.nextInt(12);
            TopK search = run(shape, scores, bounds, k, trial % 7 == 0, (group, values) -> values);
            assertThat(search.result().stream().map(TopK.Scored::score).toList())
                    .isEqualTo(best(scores, k));
            assertThat(search.result()).allMatch(hit -> scores[hit.slot()] == hit.score());
            assertThat(search.failedChecks()).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({"256, 0, 32", "257, 1, 5", "16384, 1, 256", "16385, 2, 33", "2000000, 3, 489"})
    void theFirstRoundScoresAWholeLevel(int slots, int level, int groups) {
        assertThat(new TopK(Lattice.SHAPE, slots, 5, false).round().groups())
                .hasSize(groups)
                .allMatch(group -> group.level() == level);
    }

    @Test
    void aBoundThatFailsACheckSendsItDownToTheLeaves() {
        int[] scores = new int[20_000];
        scores[3] = 2;
        scores[40] = 9;
        // Round one has the sums of 64. This hides the better document's sum of 8, or makes nonsense of its sum of 64.
        for (Group lie : List.of(new Group(1, 0), new Group(2, 0))) {
            TopK search = run(Lattice.SHAPE, scores, scores, 1, false, (group, values) -> {
                if (group.equals(lie)) {
                    values[lie.level() == 1 ? 5 : 0] = lie.level() == 1 ? 0 : 1 << 19;
                }
                return values;
            });
            assertThat(search.result()).containsExactly(new TopK.Scored(40, 9));
            assertThat(search.failedChecks()).isOne();
        }
        int[] inflated = scores.clone();
        inflated[3] = 50;
        TopK search = new TopK(Lattice.SHAPE, 8, 1, true);
        search.accept(List.<int[]>of(Arrays.copyOf(inflated, 8)), Map.of());
        search.accept(List.of(), Map.of(3, new TopK.Truth(2, 2)));
        assertThat(search.failedChecks()).isOne();
    }

    private static TopK run(
            Shape shape, int[] scores, int[] bounds, int k, boolean flat, BiFunction<Group, int[], int[]> server) {
        TopK search = new TopK(shape, scores.length, k, flat);
        while (!search.round().isEmpty()) {
            assertThat(search.round().documents()).isSorted();
            search.accept(
                    search.round().groups().stream()
                            .map(group -> server.apply(group, sums(shape, group, bounds)))
                            .toList(),
                    search.round().documents().stream()
                            .collect(Collectors.toMap(
                                    slot -> slot, slot -> new TopK.Truth(bounds[slot], scores[slot]))));
        }
        return search;
    }

    private static int[] sums(Shape shape, Group group, int[] bounds) {
        int span = shape.span(group.level());
        return IntStream.range(0, shape.size(group, bounds.length))
                .map(i -> (group.index() * shape.fanOut() + i) * span)
                .map(first -> Arrays.stream(bounds, first, Math.min(bounds.length, first + span))
                        .sum())
                .toArray();
    }

    private static List<Integer> best(int[] scores, int k) {
        return Arrays.stream(scores)
                .filter(score -> score > 0)
                .boxed()
                .sorted(Comparator.reverseOrder())
                .limit(k)
                .toList();
    }
}
