package org.veilsearch.search.internal.ranked;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.SecretBytes;

/** The noise of scores, in units of a 32-bit word, where an error takes 4,096. */
class LatticeNoiseTest {
    /** Each sample is another rotation of one real sum. The deviations are those measured on a separate prototype. */
    @ParameterizedTest
    @CsvSource({"1, 16, 82", "1024, 16, 90", "1024, 64, 139"})
    void staysAsSmallAsCalculatedOnFullSums(int documents, int positionCount, double deviation) {
        Random random = new Random(documents + positionCount);
        double squares = 0;
        int keySets = 6;
        for (int keySet = 0; keySet < keySets; keySet++) {
            LatticeQueryKey key = new LatticeQueryKey(SecretBytes.random(32));
            IndexKey indexKey = key.newIndexKey();
            LatticeEvaluator evaluator = new LatticeEvaluator(key.newServerKey());
            int[] positions =
                    random.ints(0, 4096).distinct().limit(positionCount).toArray();
            int[] counters = new int[4096];
            counters[positions[0]] = Shape.MAX_TOTAL;
            LatticeIndex sum = LatticeIndex.decode(evaluator.sum(
                    Stream.generate(() -> indexKey.encrypt(counters, SecretBytes.random(32)))
                            .limit(documents)
                            .toList(),
                    List.of()));

            long[] rows = LatticeEvaluator.QUERY.decode(key.ask(positions).message(), in -> Gadgets.read(in, 3));
            byte[] answer = evaluator.score(
                    rows,
                    2048,
                    (first, end) -> IntStream.range(first, end)
                            .mapToObj(by -> Optional.of(rotated(sum, by).encode()))
                            .toList());
            int[] words = key.noisyScores(answer, 2048);
            for (int by = 0; by < 2048; by++) {
                int moved = positions[0] % 2048 + by;
                int target = positions[0] / 2048 * 2048 + moved % 2048;
                int expected = Arrays.stream(positions).anyMatch(position -> position == target)
                        ? (moved < 2048 ? 1 : -1) * documents * Shape.MAX_TOTAL
                        : 0;
                int noise = words[by] - (expected << Lattice.SCORE_SHIFT);
                assertThat(noise).isBetween(-1024, 1024);
                squares += (double) noise * noise;
            }
        }
        assertThat(Math.sqrt(squares / keySets / 2048)).isBetween(0.8 * deviation, 1.2 * deviation);
    }

    @Test
    void aFullSumOfOneRepeatedSeedStillRoundsToItsScore() {
        LatticeQueryKey key = new LatticeQueryKey(SecretBytes.random(32));
        LatticeEvaluator evaluator = new LatticeEvaluator(key.newServerKey());
        byte[] index = key.newIndexKey().encrypt(new int[4096], SecretBytes.random(32));
        LatticeIndex sum = LatticeIndex.decode(
                evaluator.sum(Collections.nCopies(Lattice.SHAPE.span(Lattice.SHAPE.topLevel()), index), List.of()));
        QueryKey.Question question = key.ask(IntStream.range(0, Lattice.SHAPE.maxPositions())
                .map(i -> 251 * i)
                .toArray());
        long[] rows = LatticeEvaluator.QUERY.decode(question.message(), in -> Gadgets.read(in, 3));
        byte[] answer = evaluator.score(
                rows,
                2048,
                (first, end) -> IntStream.range(first, end)
                        .mapToObj(by -> Optional.of(rotated(sum, by).encode()))
                        .toList());
        assertThat(Arrays.stream(key.noisyScores(answer, 2048))
                        .map(Math::abs)
                        .max()
                        .orElseThrow())
                .isGreaterThan(1024);
        assertThat(question.decode(answer, new int[] {2048}).get(0)).containsOnly(0);
    }

    /** The variance should be 256 * 3 + 370 * 11 + 114 * 513 + 0.085 * 512 * 512, which is 293 squared: a fourteenth of an error. */
    @Test
    void theHeaviestWeightsLeaveFullSumsExact() {
        LatticeQueryKey key = new LatticeQueryKey(SecretBytes.random(32));
        IndexKey indexKey = key.newIndexKey();
        LatticeEvaluator evaluator = new LatticeEvaluator(key.newServerKey());
        int[] positions = IntStream.range(0, 8).map(i -> 509 * i).toArray();
        int[] weights = {8, 8, 8, 8, 8, 8, 8, 8};
        int[] peaks = {512 * 127, 0, 0, 0, 0, 0, 0, 0};
        int[] counters = new int[4096];
        counters[0] = 127;
        LatticeIndex sum = LatticeIndex.decode(evaluator.sum(
                Stream.generate(() -> indexKey.encrypt(counters, SecretBytes.random(32)))
                        .limit(512)
                        .toList(),
                List.of()));
        QueryKey.Question question = key.ask(positions, weights);
        byte[] answer = evaluator.score(
                LatticeEvaluator.QUERY.decode(question.message(), in -> Gadgets.read(in, 3)),
                2048,
                (first, end) -> IntStream.range(first, end)
                        .mapToObj(by -> Optional.of(rotated(sum, by).encode()))
                        .toList());
        int[] bounds = question.decode(answer, new int[] {2048}).get(0);
        int[] words = key.noisyScores(answer, 2048);
        double squares = 0;
        for (int by = 0; by < 2048; by++) {
            assertThat(bounds[by]).isEqualTo(by % 509 == 0 ? 8 * 512 * 127 : 0);
            squares += Math.pow(words[by] - (bounds[by] << Lattice.SCORE_SHIFT), 2);
        }

        assertThat(Math.sqrt(squares / 2048)).isBetween(0.8 * 293, 1.2 * 293);
        assertThat(Lattice.SHAPE.allowsWeights(weights, peaks)).isTrue();
        assertThat(Lattice.SHAPE.allowsWeights(new int[] {8}, new int[] {512 * 128}))
                .isFalse();
        assertThat(Lattice.SHAPE.allowsWeights(new int[] {8, 8, 8, 8, 8, 8, 8, 8, 1}, new int[9]))
                .isFalse();
    }

    private static LatticeIndex rotated(LatticeIndex index, int by) {
        LatticeIndex result = LatticeIndex.zero();
        for (int i = 0; i < 2048; i++) {
            int sign = i + by < 2048 ? 1 : -1;
            result.mask()[(i + by) % 2048] = sign * index.mask()[i];
            result.bodies()[(i + by) % 2048] = sign * index.bodies()[i];
            result.bodies()[2048 + (i + by) % 2048] = sign * index.bodies()[2048 + i];
        }
        return result;
    }
}
