package org.veilsearch.core.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.veilsearch.core.internal.ring.NgsKeyTable.DEGREE;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.Kernel;

class NgsKeyTableTest {
    private static final int Q = 912829;
    private static final List<int[]> LADDERS =
            List.of(new int[] {73205, 6655, 605, 55, 5}, new int[] {262144, 32768, 4096, 512, 64, 8, 1}, new int[] {
                65536, 4096, 256, 16, 1
            });

    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void everyFormMultipliesAsTheSchoolbookDoes(int which) {
        int[] ladder = LADDERS.get(which);
        List<int[]> key = polynomials(ladder.length);
        int[] input = polynomials(1).get(0);
        System.arraycopy(new int[] {0, Q / 2, Q / 2 + 1, Q - 1, -Q / 2, 4, 12, -4, 32768}, 0, input, 0, 9);
        long[] expected = new long[DEGREE];
        for (int i = 0; i < DEGREE; i++) {
            long rest = centred(input[i]);
            for (int j = 0; j < ladder.length; j++) {
                long digit = (long) Math.rint((double) rest / ladder[j]);
                rest -= digit * ladder[j];
                for (int k = 0; k < DEGREE; k++) {
                    expected[(i + k) % DEGREE] += (i + k < DEGREE ? digit : -digit) * key.get(j)[k];
                }
            }
        }
        for (Kernel form : Kernel.available()) {
            int[] found = new NgsKeyTable(Q, List.of(ladder), 1, key.iterator()::next, form).productNew(input);
            long error = IntStream.range(0, DEGREE)
                    .mapToLong(k -> Math.abs(found[k] - centred(expected[k])))
                    .sum();
            assertThat(error).as("%s", form).isLessThanOrEqualTo(1);
        }
    }

    @ParameterizedTest
    @CsvSource({"1,1", "1,8", "2,1", "2,5"})
    void everyFormRotatesAsTheJavaTwinDoes(int keys, int count) {
        int[] edges = {0, 1, 7, 1017, 1023, 1024, 1025, 2047, -3, 2048, Integer.MIN_VALUE};
        int steps = 2 * edges.length;
        List<int[]> ladders =
                IntStream.range(0, steps).mapToObj(i -> LADDERS.get(i % 3)).toList();
        List<int[]> key = polynomials(steps * keys * 7);
        int[] input = random.ints((long) count * DEGREE, -Q, Q).toArray();
        int[] exponents = random.ints((long) count * steps, 0, 2 * DEGREE).toArray();
        System.arraycopy(edges, 0, exponents, 0, edges.length);
        int[] expected = input.clone();
        new NgsKeyTable(Q, ladders, keys, key.iterator()::next, Kernel.JAVA).rotate(expected, exponents);
        assertThat(expected).isNotEqualTo(input);
        for (Kernel form : Kernel.available()) {
            int[] found = input.clone();
            new NgsKeyTable(Q, ladders, keys, key.iterator()::next, form).rotate(found, exponents);
            assertThat(found).as("%s", form).isEqualTo(expected);
        }
    }

    @Test
    void wrongLengthsAndLaddersDoNotReachTheKernels() {
        NgsKeyTable table = zeros(LADDERS);
        List<Runnable> mistakes = List.of(
                () -> table.productNew(new int[DEGREE - 1]),
                () -> table.rotate(new int[DEGREE + 1], new int[3]),
                () -> table.rotate(new int[2 * DEGREE], new int[3]),
                () -> table.rotate(new int[9 * DEGREE], new int[27]),
                () -> zeros(List.of()),
                () -> zeros(List.of(new int[0])),
                () -> zeros(List.of(new int[] {65536, 0})),
                () -> zeros(List.of(new int[] {1, 65536})));
        mistakes.forEach(mistake -> assertThatIllegalArgumentException().isThrownBy(mistake::run));
    }

    private static NgsKeyTable zeros(List<int[]> ladders) {
        return new NgsKeyTable(Q, ladders, 1, () -> new int[DEGREE], Kernel.active());
    }

    private List<int[]> polynomials(int count) {
        return Stream.generate(() -> random.ints(DEGREE, 0, Q).toArray())
                .limit(count)
                .toList();
    }

    private static long centred(long value) {
        return Math.floorMod(value + Q / 2, Q) - Q / 2L;
    }
}
