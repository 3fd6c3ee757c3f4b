package org.veilsearch.pre;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.internal.random.RandomStream;

class NoiseTest {
    @Test
    void aHundredHopsOpenAThousandTimesWithThePredictedNoise() {
        RandomStream random = Seeded.stream("hundred");
        List<PrePrivateKey> keys = Seeded.keys(PreParameters.N1024, 101, random);
        List<ReEncryptionKey> path = Seeded.path(keys);
        int trials = 1000;
        double[] variance = new double[keys.size()];
        for (int trial = 0; trial < trials; trial++) {
            Encapsulation sent = keys.get(0).publicKey().encapsulate(random);
            Capsule capsule = sent.capsule();
            for (int hop = 0; hop <= 100; hop++) {
                capsule = hop == 0 ? capsule : path.get(hop - 1).reEncrypt(capsule, random);
                variance[hop] += hop % 50 == 0 ? meanSquare(keys.get(hop), capsule.ciphertext) / trials : 0;
            }
            assertThat(keys.get(100).open(capsule)).isEqualTo(sent.key());
        }
        for (int hop : new int[] {0, 50, 100}) {
            assertThat(Math.sqrt(variance[hop]))
                    .isCloseTo(Math.sqrt(1024 * (3.1 + 7.1 * (hop + 1))), withinPercentage(hop == 0 ? 6 : 1));
        }
    }

    /** The weight is the mean number of non-zero coefficients of F, s and e. */
    @ParameterizedTest
    @CsvSource({
        "EES439_WEAK, 292", "EES439_PRODUCT_WEAK, 298", "EES1087EP2, 240", "EES1087EP2_PRODUCT, 278",
        "EES1171EP1, 212", "EES1171EP1_PRODUCT, 246", "EES1499EP1, 158", "EES1499EP1_PRODUCT, 190"
    })
    void theConvolutionSetsHaveThePredictedNoise(PreParameters set, double weight) {
        double n = set.degree();
        double secretNorm = 9 * weight + 1;
        double fresh = 9 * (2 * Math.floor(n / 3) - 1) * weight / n + 2 * secretNorm / 3;
        assertNoise(set, fresh, 9 * weight * secretNorm / n);
    }

    @ParameterizedTest
    @EnumSource(value = PreParameters.class, mode = EnumSource.Mode.MATCH_ALL, names = "PS_.*")
    void theBenchmarkSetsHaveThePredictedNoiseAndRoomForTheirLimit(PreParameters set) {
        double unit = Math.pow(3.2, 4) * set.degree();
        assertNoise(set, 20 * unit, 16 * unit);
        assertThat(set.modulus() / 2.0).isGreaterThan(12 * Math.sqrt(16 * unit * (set.hopLimit() + 2)));
    }

    @Test
    void fixedWeightsAreExactAndFallEverywhereAlike() {
        RandomStream random = Seeded.stream("weights");
        Sampler sampler = Sampler.fixedWeight(439, 146, 145);
        int[] ones = new int[439];
        for (int trial = 0; trial < 3000; trial++) {
            long[] drawn = sampler.draw(random);
            assertThat(Arrays.stream(drawn).sum()).isEqualTo(1);
            assertThat(Arrays.stream(drawn).map(Math::abs).sum()).isEqualTo(291);
            Arrays.setAll(ones, i -> ones[i] + (drawn[i] == 1 ? 1 : 0));
        }
        assertThat(Arrays.stream(ones)).allMatch(count -> Math.abs(count - 998) < 5 * 26);
    }

    @Test
    void neighbouringTritsAreUniformAndIndependent() {
        RandomStream random = Seeded.stream("trits");
        int[][] pairs = new int[16][9];
        for (int trial = 0; trial < 900; trial++) {
            long[] drawn = new Ternary(1025).draw(random);
            IntStream.range(0, 1024).forEach(i -> pairs[i % 16][(int) (3 * drawn[i] + drawn[i + 1] + 4)]++);
        }
        assertThat(Arrays.stream(pairs).flatMapToInt(Arrays::stream))
                .allMatch(count -> Math.abs(count - 6400) < 5 * 76);
    }

    /** Two streams of one seed give the same places. */
    @ParameterizedTest
    @CsvSource({"439, 9, 8, 5", "1171, 8, 7, 11", "19, 9, 9, 9"})
    void aProductFormIsTheProductOfItsParts(int n, int first, int second, int third) {
        for (int seed = 0; seed < 50; seed++) {
            RandomStream random = Seeded.stream(seed);
            List<int[]> parts = IntStream.of(first, second, third)
                    .mapToObj(weight -> SecretPlaces.takePlaces(random, n, new long[SecretPlaces.words(n)], 2 * weight))
                    .toList();
            long[] expected = new long[n];
            for (int i = 0; i < 2 * first; i++) {
                for (int j = 0; j < 2 * second; j++) {
                    expected[(parts.get(0)[i] + parts.get(1)[j]) % n] += (i + j) % 2 == 0 ? 1 : -1;
                }
            }
            IntStream.range(0, 2 * third).forEach(i -> expected[parts.get(2)[i]] += i % 2 == 0 ? 1 : -1);
            assertThat(new ProductForm(n, first, second, third).draw(Seeded.stream(seed)))
                    .isEqualTo(expected);
        }
    }

    @Test
    void everyPhaseReducesModuloThree() {
        for (int x = -1024; x < 1024; x++) {
            assertThat(Scheme.centredModuloThree(x)).isEqualTo(Math.floorMod(x + 1, 3) - 1);
        }
    }

    private static void assertNoise(PreParameters set, double freshVariance, double variancePerHop) {
        RandomStream random = Seeded.stream(set);
        Scheme scheme = Scheme.of(set);
        int trials = 60;
        double fresh = 0;
        double afterHop = 0;
        for (int trial = 0; trial < trials; trial++) {
            List<PrePrivateKey> keys = Seeded.keys(set, 2, random);
            long[] first = keys.get(0).publicKey().encapsulate(random).capsule().ciphertext;
            fresh += meanSquare(keys.get(0), first) / trials;
            afterHop +=
                    meanSquare(keys.get(1), scheme.reEncrypt(Seeded.path(keys).get(0).factor, first, random)) / trials;
        }
        assertThat(Math.sqrt(fresh)).isCloseTo(Math.sqrt(freshVariance), withinPercentage(6));
        assertThat(Math.sqrt(afterHop)).isCloseTo(Math.sqrt(freshVariance + variancePerHop), withinPercentage(6));
    }

    private static double meanSquare(PrePrivateKey key, long[] ciphertext) {
        return Arrays.stream(key.scheme.phase(key.factor, ciphertext))
                .mapToDouble(x -> (double) x * x)
                .average()
                .orElseThrow();
    }
}
