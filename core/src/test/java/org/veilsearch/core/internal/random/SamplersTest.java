package org.veilsearch.core.internal.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.SecretBytes;

class SamplersTest {
    private static final int DRAWS = 400_000;
    private static final double SIGNIFICANCE = 1e-4;

    private final RandomStream random = zeroKeyed();

    @Test
    void theStreamIsAesInCounterMode() {
        // AES-256 of the counters 0 and 1 under the zero key: test case 13 of the GCM specification.
        assertThat(HexFormat.of().formatHex(random.nextBytes(32)))
                .isEqualTo("dc95c078a2408989ad48a21492842087530f8afbc74536b9a963b4f1c4cb738b");
    }

    @Test
    void mixedReadsSkipAndRepeatNothing() {
        ByteBuffer expected = ByteBuffer.wrap(zeroKeyed().nextBytes(9000));
        for (int i = 0; i < 1000; i++) {
            assertThat(random.nextByte()).isEqualTo(expected.get() & 0xff);
            assertThat(random.nextLong()).isEqualTo(expected.getLong());
        }
        assertThat(RandomStream.fresh().nextBytes(16))
                .isNotEqualTo(RandomStream.fresh().nextBytes(16));
    }

    @Test
    void runsOfTernaryValuesAreUniform() {
        int[] trits = Samplers.ternary(random, 6 * DRAWS);
        int[] runs = IntStream.range(0, DRAWS)
                .map(i -> Arrays.stream(trits, 6 * i, 6 * i + 6).reduce(0, (run, trit) -> 3 * run + trit + 1))
                .toArray();

        assertThat(Arrays.stream(trits).distinct()).containsExactlyInAnyOrder(-1, 0, 1);
        assertThat(fit(runs, 0, 728, value -> 1)).isGreaterThan(SIGNIFICANCE);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 257, 12289})
    void residuesAreUniform(int modulus) {
        int[] residues = Samplers.uniform(random::fill, DRAWS, modulus);
        int[] bounded =
                IntStream.generate(() -> random.nextInt(modulus)).limit(DRAWS).toArray();

        for (int[] values : List.of(residues, bounded)) {
            assertThat(Arrays.stream(values).max().orElseThrow()).isEqualTo(modulus - 1);
            assertThat(fit(values, 0, modulus - 1, value -> 1)).isGreaterThan(SIGNIFICANCE);
        }
    }

    @Test
    void permutationsAreUniform() {
        int[] ranks = new int[DRAWS];
        for (int i = 0; i < DRAWS; i++) {
            int[] order = Samplers.permutation(random, 3);
            ranks[i] = 2 * order[0] + (order[1] < order[2] ? 0 : 1);
        }

        assertThat(fit(ranks, 0, 5, value -> 1)).isGreaterThan(SIGNIFICANCE);
        assertThat(Samplers.permutation(random, 50))
                .containsExactlyInAnyOrder(IntStream.range(0, 50).toArray());
    }

    @ParameterizedTest
    @ValueSource(doubles = {1.5, 3.2, 74.8})
    void fixedGaussianHasItsWidth(double sigma) {
        int[] values = new FixedGaussian(sigma).sample(random, DRAWS);

        assertThat(fitGaussian(values, 0, sigma)).isGreaterThan(SIGNIFICANCE);
        assertThat(fitGaussian(values, 0, sigma * 1.02)).isLessThan(SIGNIFICANCE);
    }

    @ParameterizedTest
    @CsvSource({"0,1.29828", "0.5,1.8205", "-0.001,1.5", "-91.37,1.29828", "1234.999,1.777"})
    void centredGaussianHasItsCentreAndWidth(double centre, double width) {
        int[] values = IntStream.generate(() -> CentredGaussian.sample(random, centre, width, 1.29828))
                .limit(DRAWS)
                .toArray();

        assertThat(fitGaussian(values, centre, width)).isGreaterThan(SIGNIFICANCE);
        assertThat(fitGaussian(values, centre + 0.03, width)).isLessThan(SIGNIFICANCE);
        assertThat(fitGaussian(values, centre, width * 1.02)).isLessThan(SIGNIFICANCE);
    }

    @Test
    void theHalfGaussianTableHasItsFarTail() {
        List<BigInteger> table = GaussianTail.table(new BigDecimal("1.8205"), 1, 72);
        IntToDoubleFunction weight = y -> Math.exp(-y * y / (2 * 1.8205 * 1.8205));
        double total = IntStream.range(0, 40).mapToDouble(weight).sum();

        assertThat(table).hasSize(18);
        for (int k = 0; k < 12; k++) {
            double tail = IntStream.range(k + 1, 40).mapToDouble(weight).sum() / total;
            assertThat(table.get(k).doubleValue()).isCloseTo(tail * 0x1p72, withinPercentage(1e-9));
        }
    }

    @Test
    void theExponentialIsGoodToFiftyBits() {
        for (double x = 0; x < 0.7; x += 0.0007) {
            assertThat(Math.abs(CentredGaussian.expOfNegative(x) / Math.exp(-x) - 1))
                    .isLessThan(0x1p-50);
        }
    }

    @Test
    void aRestartedStreamKeepsNothingOfItsPast() {
        SecretBytes zeros = SecretBytes.copyOf(new byte[32]);
        byte[] expected = zeroKeyed().nextBytes(3000);
        RandomStream stream = RandomStream.fresh();
        stream.nextBytes(7);

        assertThat(stream.restart(zeros).nextBytes(3000)).isEqualTo(expected);
        assertThat(stream.restart(zeros).nextBytes(3000)).isEqualTo(expected);
        assertThatThrownBy(() -> stream.restart(SecretBytes.random(16))).hasMessageContaining("32 bytes");
    }

    private static RandomStream zeroKeyed() {
        return RandomStream.keyed(SecretBytes.copyOf(new byte[32]));
    }

    private static double fitGaussian(int[] values, double centre, double sigma) {
        int min = (int) Math.ceil(centre - 3.5 * sigma);
        int max = (int) Math.floor(centre + 3.5 * sigma);
        return fit(values, min, max, x -> Math.exp(-(x - centre) * (x - centre) / (2 * sigma * sigma)));
    }

    /** The chi-squared p-value of the values from min to max against these weights. */
    private static double fit(int[] values, int min, int max, IntToDoubleFunction weight) {
        long[] observed = new long[max - min + 1];
        Arrays.stream(values).filter(x -> x >= min && x <= max).forEach(x -> observed[x - min]++);
        return new ChiSquareTest()
                .chiSquareTest(
                        IntStream.rangeClosed(min, max).mapToDouble(weight).toArray(), observed);
    }
}
