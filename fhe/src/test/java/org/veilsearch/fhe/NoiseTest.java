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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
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
    @CsvSource({"G,256,1000", "F,479,1000", "PAPER_L_WEAK,718,600", "PAPER_M,941,600"})
    void aLongChainOfGatesIsRightAndKeepsItsNoise(FheParameters set, double model, int gates) {
        TestKeys keys = TestKeys.of(set);
        EvaluationKey key = keys.server();
        List<Boolean> plain = new ArrayList<>(List.of(true));
        List<EncryptedBit> chain = new ArrayList<>(List.of(keys.encrypt(true, random)));
        for (int i = 0; i < gates; i++) {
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
        check(set + " gate output", model, gates, i -> keys.noise(chain.get(i + 1), plain.get(i + 1)));
    }

    @ParameterizedTest
    @CsvSource({"G,3.213", "F,3.213", "PAPER_L_WEAK,4.399", "PAPER_M,0.816"})
    void freshCiphertextsOfTheBaseScheme(FheParameters set, double model) {
        TestKeys keys = TestKeys.of(set);
        int[][] zeros = keys.client().secret().encrypt(new int[2000], random);
        check(
                set + " fresh",
                model,
                zeros.length,
                i -> TestKeys.centred(
                        keys.client().secret().phase(zeros[i]), keys.space().modulus()));
    }

    /** Nearly all of it is the rounding to 16 bits, which the 683 entries of f' that are not 0 add up. */
    @Test
    void freshBitsOfThePublicKey() {
        TestKeys keys = TestKeys.of(FheParameters.G);
        EncryptedInteger zeros = keys.client().encrypt(PlainInteger.of(0, 2048, false), random);
        check("G fresh bit", 7.67, zeros.width(), i -> keys.noise(zeros.bit(i), false));
    }

    @ParameterizedTest
    @CsvSource({"G,4.04", "F,5.37", "PAPER_L_WEAK,5.05", "PAPER_M,6.67"})
    void theSwitchToExponents(FheParameters set, double model) {
        TestKeys keys = TestKeys.of(set);
        VectorSpace space = keys.space();
        check(set + " exponent", model, 4000, i -> {
            int[] ciphertext = choices.ints(space.length(), 0, space.modulus()).toArray();
            return TestKeys.centred(
                    keys.exponent(ciphertext)
                            - BlindRotation.exponent(
                                    space, keys.client().secret().phase(ciphertext)),
                    2 * DEGREE);
        });
    }

    @ParameterizedTest
    @CsvSource({"G,65400", "F,5692", "PAPER_L_WEAK,6017", "PAPER_M,6529"})
    void theBlindRotation(FheParameters set, double model) {
        TestKeys keys = TestKeys.of(set);
        int[][] inputs = keys.client()
                .secret()
                .encrypt(choices.ints(8, 0, keys.space().modulus()).toArray(), random);
        int[] phases = keys.bootstrap().rotation().apply(List.of(inputs)).stream()
                .flatMapToInt(polynomial -> Arrays.stream(keys.ring().phase(polynomial)))
                .toArray();
        // Each coefficient hides 0 or 2H.
        check(set + " rotation", model, phases.length, k -> {
            int fromZero = TestKeys.centred(phases[k], set.ring().modulus());
            return fromZero < set.ring().eighth()
                    ? fromZero
                    : fromZero - 2 * set.ring().eighth();
        });
    }

    @ParameterizedTest
    @CsvSource({"G,362", "F,250", "PAPER_L_WEAK,377", "PAPER_M,76"})
    void theKeySwitch(FheParameters set, double model) {
        TestKeys keys = TestKeys.of(set);
        int q = keys.space().modulus();
        List<int[]> polynomials = Stream.generate(
                        () -> choices.ints(DEGREE, 0, set.ring().modulus()).toArray())
                .limit(1000)
                .toList();
        List<int[]> switched = keys.bootstrap()
                .keySwitch()
                .apply(polynomials.stream()
                        .map(polynomial -> Extraction.of(set, polynomial))
                        .toList());
        check(set + " key switch", model, polynomials.size(), i -> {
            long ideal = Math.round((double) q
                    * keys.ring().phase(polynomials.get(i))[0]
                    / set.ring().modulus());
            return TestKeys.centred(keys.client().secret().phase(switched.get(i)) - ideal, q);
        });
    }

    /** About zero and not about the mean, so that a bias counts too. */
    static double check(String what, double model, int samples, IntUnaryOperator noise) {
        double deviation = Math.sqrt(IntStream.range(0, samples)
                        .map(noise)
                        .mapToDouble(e -> (double) e * e)
                        .sum()
                / samples);
        System.out.printf("%s noise: %.2f, model %.2f%n", what, deviation, model);
        assertThat(deviation).as(what).isCloseTo(model, withinPercentage(10));
        return deviation;
    }
}
