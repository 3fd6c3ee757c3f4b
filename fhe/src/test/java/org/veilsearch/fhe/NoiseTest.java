package org.veilsearch.fhe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.veilsearch.fhe.NgsRing.DEGREE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * Each stage's noise against the deviation that the failure rates are computed from. Right answers alone would not show
 * even twice as much. Too little is a fault as well: the keys would be hiding behind less than they should.
 */
class NoiseTest {
    private final Random choices = new Random(1);
    private final RandomStream random = RandomStream.keyed(TestKeys.seed("noise"));

    @ParameterizedTest
    @CsvSource({"F,479", "PAPER_L_WEAK,718", "PAPER_M,941"})
    void aChainOfAThousandGatesIsRightAndKeepsItsNoise(FheParameters set, double model) {
        TestKeys keys = TestKeys.of(set);
        EvaluationKey key = keys.server();
        List<Boolean> plain = new ArrayList<>(List.of(true));
        List<EncryptedBit> chain = new ArrayList<>(List.of(keys.encrypt(true, random)));
        for (int i = 0; i < 1000; i++) {
            // The other input is an earlier output, or now and then a fresh bit, which keeps the chain from settling.
            boolean fresh = i < 2 || choices.nextInt(4) == 0;
            int earlier = fresh ? 0 : choices.nextInt(i);
            boolean other = fresh ? choices.nextBoolean() : plain.get(earlier);
            EncryptedBit input = fresh ? keys.encrypt(other, random) : chain.get(earlier);
            boolean isXor = choices.nextBoolean();
            plain.add(isXor ? plain.get(i) ^ other : !(plain.get(i) && other));
            chain.add(isXor ? key.xor(chain.get(i), input) : key.nand(chain.get(i), input));
        }
        assertThat(chain.stream().map(keys.client()::decrypt)).isEqualTo(plain);
        check(set + " gate output", model, 1000, i -> keys.noise(chain.get(i + 1), plain.get(i + 1)));
    }

    @ParameterizedTest
    @CsvSource({"F,3.213", "PAPER_L_WEAK,4.399", "PAPER_M,0.816"})
    void freshCiphertexts(FheParameters set, double model) {
        TestKeys keys = TestKeys.of(set);
        int[][] zeros = keys.client().secret().encrypt(new int[2000], random);
        check(
                set + " fresh",
                model,
                zeros.length,
                i -> keys.noise(new EncryptedBit(keys.client().owner(), zeros[i]), false));
    }

    @ParameterizedTest
    @CsvSource({"F,5.37", "PAPER_L_WEAK,5.05", "PAPER_M,6.67"})
    void theSwitchToExponents(FheParameters set, double model) {
        TestKeys keys = TestKeys.of(set);
        VectorSpace space = keys.space();
        check(set + " exponent", model, 4000, i -> {
            int[] ciphertext = choices.ints(space.length(), 0, space.modulus()).toArray();
            int[] exponents = Arrays.stream(ciphertext)
                    .map(x -> BlindRotation.exponent(space, x))
                    .toArray();
            long dot = BaseSecret.dot(keys.client().secret().entries(), exponents);
            long phase = space.isLwe() ? exponents[space.dimension()] - dot : dot;
            return TestKeys.centred(
                    phase - BlindRotation.exponent(space, keys.client().secret().phase(ciphertext)), 2 * DEGREE);
        });
    }

    @ParameterizedTest
    @CsvSource({"F,5692", "PAPER_L_WEAK,6017", "PAPER_M,6529"})
    void theBlindRotation(FheParameters set, double model) {
        TestKeys keys = TestKeys.of(set);
        int[][] inputs = keys.client()
                .secret()
                .encrypt(choices.ints(8, 0, keys.space().modulus()).toArray(), random);
        int[] phases = keys.server().engine().rotation().apply(List.of(inputs)).stream()
                .flatMapToInt(polynomial -> Arrays.stream(keys.ring().phase(polynomial)))
                .toArray();
        // Each coefficient hides 0 or 2H.
        check(set + " rotation", model, phases.length, k -> {
            int fromZero = NgsRing.centre(phases[k]);
            return fromZero < NgsRing.EIGHTH ? fromZero : fromZero - 2 * NgsRing.EIGHTH;
        });
    }

    @ParameterizedTest
    @CsvSource({"F,250", "PAPER_L_WEAK,377", "PAPER_M,76"})
    void theKeySwitch(FheParameters set, double model) {
        TestKeys keys = TestKeys.of(set);
        int q = keys.space().modulus();
        check(set + " key switch", model, 1000, i -> {
            int[] polynomial = choices.ints(DEGREE, 0, NgsRing.MODULUS).toArray();
            int[] switched = keys.server()
                    .engine()
                    .keySwitch()
                    .apply(List.of(polynomial))
                    .get(0);
            long ideal = Math.round((double) q * keys.ring().phase(polynomial)[0] / NgsRing.MODULUS);
            return TestKeys.centred(keys.client().secret().phase(switched) - ideal, q);
        });
    }

    /** About zero and not about the mean, so that a bias counts too. */
    static void check(String what, double model, int samples, IntUnaryOperator noise) {
        double deviation = Math.sqrt(IntStream.range(0, samples)
                        .map(noise)
                        .mapToDouble(e -> (double) e * e)
                        .sum()
                / samples);
        System.out.printf("%s noise: %.2f, model %.2f%n", what, deviation, model);
        assertThat(deviation).as(what).isCloseTo(model, withinPercentage(10));
    }
}
