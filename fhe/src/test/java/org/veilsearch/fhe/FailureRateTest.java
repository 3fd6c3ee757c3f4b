package org.veilsearch.fhe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.veilsearch.fhe.NgsRing.DEGREE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.random.RandomStream;

/** Set G's failure rates: the model that gives them, the noise that decides a real gate, and what could break them. */
class FailureRateTest {
    private static final TestKeys KEYS = TestKeys.of(FheParameters.G);
    private static final GateEngine ENGINE = KEYS.server().engine();
    private static final int Q = KEYS.space().modulus();

    /** |f|^2 and |f'|^2. */
    private static final double SECRET_NORM = 1 + 16 * DEGREE * 2 / 3.0;

    private static final double TERNARY_NORM = DEGREE * 2 / 3.0;

    /** Variances, each relative to the square of its modulus. */
    private static final double ROTATION = rotationVariance();

    private static final double KEY_SWITCH =
            (DEGREE * 5 * 2 * (3.2 * 3.2 + 1 / 12.0) + TERNARY_NORM * (21 * 21 - 1) / 12.0) / Q / Q;
    private static final double EXPONENT = (260 * 0.75 + 1) / 12 / (4.0 * DEGREE * DEGREE);

    private final Random choices = new Random(1);
    private final RandomStream random = RandomStream.keyed(TestKeys.seed("failure"));

    /** {@link NoiseTest} holds each stage to these. */
    @Test
    void theModelGivesTheStatedDeviations() {
        assertThat(Math.sqrt(ROTATION) * NgsRing.WIDE.modulus()).isCloseTo(65_400, within(100.0));
        assertThat(Math.sqrt(ROTATION) * Q).isCloseTo(256, within(0.5));
        assertThat(Math.sqrt(KEY_SWITCH) * Q).isCloseTo(362, within(0.5));
        assertThat(Math.sqrt(EXPONENT) * 2 * DEGREE).isCloseTo(4.04, within(0.01));
    }

    /** The inputs are outputs of gates, which are the noisiest bits that there are. */
    @ParameterizedTest
    @CsvSource({
        "MAJORITY,2,2,-178",
        "MAJORITY,3,3,-145",
        "MIXED,3,3,-145",
        "PARITY,4,16,-166",
        "PARITY_WITH_CARRY,6,12,-212"
    })
    void theNoiseThatDecidesAGateIsTheModels(Gate gate, int inputs, int weight, double log2Failure) {
        int margin = 2 * DEGREE / (gate.eighths() == 0 ? 4 : 8);
        double model = Math.sqrt(weight * ROTATION + KEY_SWITCH + EXPONENT) * 2 * DEGREE;
        assertThat(log2Failure(margin, model)).isCloseTo(log2Failure, within(1.0));

        List<int[]> sums = Stream.generate(() -> Stream.concat(
                                choices.ints(0, Outputs.ZEROS.size())
                                        .distinct()
                                        .limit(inputs)
                                        .mapToObj(Outputs.ZEROS::get),
                                Stream.generate(() -> ENGINE.constant(false)))
                        .limit(Math.max(3, inputs))
                        .toList())
                .limit(2000)
                .map(bits -> ENGINE.prepare(new GateEngine.Call(gate, bits)).vector())
                .toList();
        List<int[]> switched = KEYS.bootstrap().keySwitch().apply(sums);
        double measured = NoiseTest.check(
                "G " + gate + " of " + inputs,
                model,
                sums.size(),
                i -> TestKeys.centred(KEYS.exponent(switched.get(i)) - gate.eighths() * DEGREE / 4, DEGREE));
        assertThat(log2Failure(margin, measured)).isLessThan(-128);
    }

    /**
     * Each input is one of three bits, its negation or a constant. Vectors with a single 1 in place of those bits show
     * the weight that each has in the sum.
     */
    @ParameterizedTest
    @EnumSource
    void repeatedInputsNeverWeighMoreThanTheModelAllows(Gate gate) {
        List<int[]> bits = new ArrayList<>(List.of(ENGINE.constant(false), ENGINE.constant(true)));
        for (int k = 0; k < 3; k++) {
            int[] unit = new int[DEGREE + 1];
            unit[k] = 1;
            bits.addAll(List.of(unit, ENGINE.not(unit)));
        }
        int inputs = gate == Gate.PARITY_WITH_CARRY ? 6 : gate == Gate.PARITY ? 4 : 3;
        for (int round = 0; round < 1500; round++) {
            GateEngine.Prepared prepared = ENGINE.prepare(new GateEngine.Call(
                    gate,
                    choices.ints(inputs, 0, bits.size()).mapToObj(bits::get).toList()));
            int[] weights = IntStream.range(0, 3)
                    .map(k -> Math.abs(TestKeys.centred(prepared.vector()[k], Q)))
                    .toArray();
            // A sum with an odd eighth has half the margin.
            boolean narrow = prepared.vector()[DEGREE] % (Q / 4) != 0;
            assertThat(Arrays.stream(weights).max().orElseThrow()).isLessThanOrEqualTo(narrow ? 1 : 2);
            assertThat(prepared.vector()[DEGREE]).isLessThan(Q / 2);
        }
    }

    /** Outputs that shared some of their noise, and were not equal, would pass for independent inputs. */
    @Test
    void twoKernelFormsGiveOneGateIndependentNoise() {
        List<int[]> input = List.of(KEYS.client().secret().encrypt(new int[1], random));
        int[] here = KEYS.bootstrap().rotation().apply(input).get(0);
        Kernel other = Kernel.active() == Kernel.JAVA ? Kernel.available().get(0) : Kernel.JAVA;
        int[] there = EvaluationKey.decode(KEYS.server().encode(), other)
                .engine()
                .bootstrap()
                .rotation()
                .apply(input)
                .get(0);
        int[] difference = KEYS.ring()
                .phase(IntStream.range(0, DEGREE).map(k -> here[k] - there[k]).toArray());
        double model = other == Kernel.active() ? 0 : Math.sqrt(2 * ROTATION) * NgsRing.WIDE.modulus();
        NoiseTest.check("G between forms", model, DEGREE, k -> TestKeys.centred(difference[k], NgsRing.WIDE.modulus()));
    }

    /**
     * In each of 260 steps, the digits meet the noise of three keys and their rounding, and three steps in four pass on
     * the dropped remainder. X^u - 1 doubles each of these.
     */
    private static double rotationVariance() {
        double q = NgsRing.WIDE.modulus();
        double digits = 3 * (24 * 24 + 2) / 12.0 + (Math.pow(q / (51 * 24 * 24 * 24), 2) + 1) / 12;
        double keyRounding = SECRET_NORM / (12 * 4 * DEGREE / 2.0);
        double step = 2 * (3 * DEGREE * digits * (10.5 + keyRounding) + 0.75 * SECRET_NORM * 51 * 51 / 12);
        return 260 * step / q / q;
    }

    /** Of both Gaussian tails, by the first term of their series. */
    private static double log2Failure(double margin, double deviation) {
        double x = margin / deviation / Math.sqrt(2);
        return (-x * x - Math.log(x * Math.sqrt(Math.PI))) / Math.log(2);
    }

    /** Encryptions of 0 with the noise of a gate's output: the coefficients of a few rotations that hide one. */
    private static final class Outputs {
        static final List<int[]> ZEROS = KEYS
                .bootstrap()
                .rotation()
                .apply(List.of(
                        KEYS.client().secret().encrypt(new int[8], RandomStream.keyed(TestKeys.seed("outputs")))))
                .stream()
                .flatMap(polynomial -> new PackedBits(FheParameters.G, List.of(polynomial), DEGREE / 2 - 32).stream())
                .toList();
    }
}
