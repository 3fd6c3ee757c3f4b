package org.veilsearch.core.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.core.internal.ring.NgsBlockTable.KEYS;
import static org.veilsearch.core.internal.ring.NgsKeyTable.DEGREE;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.Kernel;

class NgsBlockTableTest {
    private static final int Q = 16760833;
    private static final int[] RUNGS = {705024, 29376, 1224, 51};

    private final Random random = new Random(1);

    /** Up to the key's rounding, whose deviation is 6.9. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyFormStepsAsTheSchoolbookDoes(boolean adders) {
        List<int[]> key = polynomials(RUNGS.length * KEYS);
        int[] exponents = {5, 1234, 1791};
        int[] input = withoutTies(1);
        System.arraycopy(new int[] {0, Q / 2, Q / 2 + 1, Q - 1, -Q / 2, 25, 26, -26}, 0, input, 0, 8);
        long[] expected = Arrays.stream(input).asLongStream().toArray();
        for (int i = 0; i < DEGREE; i++) {
            long rest = centred(input[i]);
            for (int j = 0; j < RUNGS.length; j++) {
                long digit = (long) Math.rint((double) rest / RUNGS[j]);
                rest -= digit * RUNGS[j];
                for (int which = 0; which < KEYS; which++) {
                    addShifted(expected, key.get(j * KEYS + which), digit, i + exponents[which]);
                    addShifted(expected, key.get(j * KEYS + which), -digit, i);
                }
            }
        }
        for (Kernel form : Kernel.available()) {
            int[] found = input.clone();
            new NgsBlockTable(Q, RUNGS, 1, key.iterator()::next, form, adders).rotate(found, exponents);
            double variance = IntStream.range(0, DEGREE)
                    .mapToDouble(k -> Math.pow((double) centred(found[k] - expected[k]), 2))
                    .average()
                    .orElseThrow();
            assertThat(Math.sqrt(variance)).as("%s", form).isBetween(6.2, 7.6);
        }
    }

    /** The forms differ in the last bits of a double, which can tip the rounding at the end. */
    @ParameterizedTest
    @CsvSource({"1,false", "1,true", "8,false", "5,true"})
    void everyFormRotatesAsTheJavaTwinDoes(int count, boolean adders) {
        int[] edges = {0, 1, 7, 63, 64, 1017, 1023, 1024, 1025, 2047, -3, 2048, 0, 0, Integer.MIN_VALUE};
        int steps = 8;
        List<int[]> key = polynomials(steps * RUNGS.length * KEYS);
        int[] input = withoutTies(count);
        int[] exponents =
                random.ints((long) count * steps * KEYS, 0, 2 * DEGREE).toArray();
        System.arraycopy(edges, 0, exponents, 0, edges.length);
        int[] expected = input.clone();
        new NgsBlockTable(Q, RUNGS, steps, key.iterator()::next, Kernel.JAVA).rotate(expected, exponents);
        assertThat(expected).isNotEqualTo(input);
        for (Kernel form : Kernel.available()) {
            int[] found = input.clone();
            new NgsBlockTable(Q, RUNGS, steps, key.iterator()::next, form, adders).rotate(found, exponents);
            long error = IntStream.range(0, found.length)
                    .mapToLong(k -> Math.abs(found[k] - expected[k]))
                    .sum();
            assertThat(error).as("%s", form).isLessThanOrEqualTo(1);
        }
    }

    @Test
    void aPolynomialWhoseValuesOverflowIsRefused() {
        int[] constant = new int[DEGREE];
        Arrays.fill(constant, Q / 2);
        assertThatThrownBy(() -> new NgsBlockTable(Q, RUNGS, 1, () -> constant, Kernel.active()))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining("far from uniform");
    }

    @Test
    void wrongLengthsAndLaddersDoNotReachTheKernels() {
        NgsBlockTable table = zeros(Q, RUNGS, 2);
        List<Runnable> mistakes = List.of(
                () -> table.rotate(new int[DEGREE + 1], new int[6]),
                () -> table.rotate(new int[DEGREE], new int[2]),
                () -> table.rotate(new int[9 * DEGREE], new int[54]),
                () -> zeros(Q, RUNGS, 0),
                () -> zeros(2 * Q + 1, RUNGS, 1),
                () -> zeros(Q, Arrays.copyOf(RUNGS, 3), 1),
                () -> zeros(Q, new int[] {705024, 29376, 1224, 0}, 1));
        mistakes.forEach(mistake -> assertThatIllegalArgumentException().isThrownBy(mistake::run));
    }

    private static void addShifted(long[] sum, int[] polynomial, long factor, int exponent) {
        for (int k = 0; k < DEGREE; k++) {
            sum[(k + exponent) % DEGREE] += (((k + exponent) & DEGREE) == 0 ? factor : -factor) * polynomial[k];
        }
    }

    private static NgsBlockTable zeros(int modulus, int[] rungs, int steps) {
        return new NgsBlockTable(modulus, rungs, steps, () -> new int[DEGREE], Kernel.active());
    }

    /** An odd residue is never halfway between two multiples of a rung. */
    private int[] withoutTies(int count) {
        return random.ints((long) count * DEGREE, -Q / 2, Q / 2)
                .map(value -> (value | 1) + Q * (random.nextInt(3) - 1))
                .toArray();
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
