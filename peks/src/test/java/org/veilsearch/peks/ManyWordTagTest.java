package org.veilsearch.peks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.internal.random.FixedGaussian;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.tags.SlotScan;

class ManyWordTagTest {
    private static final WideSecretLattice LATTICE = TestKeys.wide();
    private static final ManyWordPrivateKey KEY = new ManyWordPrivateKey(LATTICE);
    private static final ManyWordPublicKey PUBLIC =
            ManyWordPublicKey.decode(KEY.publicKey().encode());
    private static final List<byte[]> WORDS = TestKeys.keywords(2049);
    private static final List<ManyWordTrapdoor> TRAPDOORS =
            WORDS.parallelStream().map(KEY::trapdoor).toList();

    /** Without the noise e the variance would be 0.9, and a sender's r could be recovered. */
    @Test
    void rightSlotsHaveTheStatedVarianceAndIndependentNoise() {
        int words = 50;
        RandomStream random = TestKeys.seeded(1);
        List<int[]> differences = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            ManyWordTag tag = PUBLIC.tag(WORDS.subList(0, words), random).get(0);
            TRAPDOORS.subList(0, words).forEach(trapdoor -> differences.add(nearest(trapdoor, tag)));
        }

        assertThat(differences).hasSize(10_000);
        assertThat(differences.stream()
                        .mapToDouble(Schoolbook::meanSquare)
                        .average()
                        .orElseThrow())
                .isCloseTo(5.44, within(0.1));
        for (int j = 0; j < 16; j++) {
            for (int k = 0; k < 16; k++) {
                // The standard error of each is 0.01.
                assertThat(correlation(differences, j, k, 1)).isCloseTo(0, within(0.05));
                assertThat(correlation(differences, j, k, words)).isCloseTo(0, within(0.05));
                assertThat(correlation(differences, j, k, 0)).isCloseTo(j == k ? 1 : 0, within(0.06));
            }
        }
    }

    /** Rounding hides e1, so it is checked by making the same u from the same stream. */
    @Test
    void uIsMadeOfTwoDrawsOfVariance144() {
        ManyWordTag tag = ManyWordTag.of(LATTICE.publicLattice(), List.of(), TestKeys.seeded(2));
        RandomStream same = TestKeys.seeded(2);
        int[] r = new FixedGaussian(12).sample(same, Schoolbook.N);
        int[] e1 = new FixedGaussian(12).sample(same, Schoolbook.N);
        long[] product = Schoolbook.window(r, Schoolbook.publicPolynomial(LATTICE.publicLattice()), Schoolbook.N);

        assertThat(Schoolbook.meanSquare(r)).isCloseTo(144, within(15.0));
        assertThat(Schoolbook.meanSquare(e1)).isCloseTo(144, within(15.0));
        assertThat(tag.u())
                .isEqualTo(IntStream.range(0, r.length)
                        .map(i -> scaled(product[i] + e1[i]))
                        .toArray())
                .isNotEqualTo(
                        Arrays.stream(product).mapToInt(ManyWordTagTest::scaled).toArray());
    }

    /** The inequalities of docs/many-word-tag.md. */
    @Test
    void theConstantsLeaveEnoughOfTheSecretHidden() {
        int hints = ManyWordTag.MAX_SLOTS;
        int columns = 2 * WideRing.DEGREE / SlotScan.SLOT_BYTES;
        double theta = 0.9506;
        double delta = 0.00643;
        double lambda = 42_025;
        double logChoices = IntStream.range(0, hints)
                .mapToDouble(i -> Math.log((0x1p32 - i) / (i + 1)))
                .sum();
        double logFailure = Math.log(SlotScan.SLOT_BYTES / 2.0)
                + logChoices
                - hints * Math.log(1 - theta)
                - (columns - 1) * Math.log(delta)
                - theta * (1 - delta) * lambda;
        double norm = Math.sqrt(SlotScan.SLOT_BYTES * lambda) * WideRing.SHAPE.trapdoorWidth();
        double slotNoise = ManyWordTag.SLOT_WIDTH / 256 * (double) WideRing.Q;
        double remaining = 1 / Math.sqrt(Math.pow(ManyWordTag.SECRET_WIDTH, -2) + Math.pow(norm / slotNoise, 2));
        double eta = Math.sqrt(Math.log(2 * 2 * WideRing.DEGREE * (1 + 0x1p64)) / 2) / Math.PI;

        assertThat(logFailure / Math.log(2)).isLessThan(-128);
        assertThat(eta).isCloseTo(1.644, within(0.001));
        assertThat(remaining).isGreaterThan(2 * eta).isCloseTo(3.33, within(0.005));
    }

    @ParameterizedTest
    @CsvSource({"0, 64", "1, 64", "64, 64", "65, 128", "129, 256", "1025, 2048", "2048, 2048", "2049, 2048 64"})
    void everyWordMatchesOneTagAndNoOtherWordDoes(int count, String slots) {
        List<ManyWordTag> tags = PUBLIC.tag(WORDS.subList(0, count)).stream()
                .map(tag -> ManyWordTag.decode(tag.encode()))
                .toList();
        List<BitSet> found = new ManyWordScanner(TRAPDOORS).scan(List.of(ManyWordPack.of(tags)));

        assertThat(tags.stream().map(tag -> "" + tag.slotCount())).containsExactly(slots.split(" ", -1));
        assertThat(tags.get(0).encode()).hasSize(10 + 8192 + 16 * tags.get(0).slotCount());
        for (int i = 0; i < found.size(); i++) {
            assertThat(found.get(i).cardinality()).isEqualTo(i < count ? 1 : 0);
        }
        for (int i = Math.max(0, count - 20); i < Math.min(WORDS.size(), count + 20); i++) {
            assertThat(tags.stream().anyMatch(TRAPDOORS.get(i)::test)).isEqualTo(i < count);
        }
    }

    @Test
    void wordsAreShuffledBeforeTheyAreSplit() {
        List<ManyWordTag> tags = PUBLIC.tag(TestKeys.keywords(4096), TestKeys.seeded(3));

        assertThat(TRAPDOORS.subList(0, 100).stream().filter(trapdoor -> trapdoor.test(tags.get(0))))
                .hasSizeBetween(30, 70);
        assertThatThrownBy(() -> PUBLIC.tag(TestKeys.keywords(8193))).hasMessageContaining("up to 8192");
    }

    @Test
    void twoTagsOfOneDocumentAreUnrelated() {
        ManyWordTag first = PUBLIC.tag(WORDS.subList(0, 64)).get(0);
        ManyWordTag second = PUBLIC.tag(WORDS.subList(0, 64)).get(0);

        for (List<ManyWordTag> pair : List.of(List.of(first, second), PUBLIC.tag(TestKeys.keywords(2049)))) {
            assertThat(IntStream.range(0, Schoolbook.N)
                            .filter(i -> Math.abs((long) pair.get(0).u()[i]
                                            - pair.get(1).u()[i])
                                    < 1 << 20))
                    .hasSizeLessThan(20);
        }
        for (byte[] slot : slotsOf(first)) {
            assertThat(slotsOf(second)).allMatch(other -> Schoolbook.meanSquare(minus(slot, other)) > 100);
        }
    }

    @Test
    void slotsAreSortedAndUniformAndARepeatedWordHasOne() {
        ManyWordTag repeated = PUBLIC.tag(
                        Stream.generate(() -> TestKeys.keyword(0)).limit(100).toList())
                .get(0);
        byte[] expected = TRAPDOORS.get(0).expectedSlot(repeated);
        assertThat(slotsOf(repeated))
                .hasSize(64)
                .filteredOn(slot -> Schoolbook.meanSquare(minus(slot, expected)) < 100)
                .hasSize(1);

        RandomStream random = TestKeys.seeded(4);
        for (int words : new int[] {1025, 2048}) {
            List<byte[]> slots =
                    slotsOf(PUBLIC.tag(WORDS.subList(0, words), random).get(0));
            assertThat(slots).isSortedAccordingTo(Arrays::compareUnsigned);
            for (int j = 0; j < 16; j++) {
                int[] counts = new int[256];
                for (byte[] slot : slots) {
                    counts[slot[j] & 0xff]++;
                }
                // Chi-square with 255 degrees of freedom has a deviation of 22.6.
                assertThat(Arrays.stream(counts)
                                .mapToDouble(count -> (count - 8) * (count - 8) / 8.0)
                                .sum())
                        .isBetween(160.0, 360.0);
            }
        }
    }

    @Test
    void packsKeepTheirTagsThroughBlocksSlicesAndCopies() throws IOException {
        List<ManyWordTag> tags = IntStream.range(0, 70)
                .mapToObj(i -> PUBLIC.tag(WORDS.subList(i % 3, i % 3 + (i % 7 == 0 ? 100 : 1)))
                        .get(0))
                .toList();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ManyWordPack.Writer writer = new ManyWordPack.Writer(out);
        writer.add(tags.get(0));
        writer.addAll(ManyWordPack.of(tags).slice(1, 69));
        writer.finish();
        byte[] encoded = out.toByteArray();
        ManyWordPack pack = ManyWordPack.wrap(ByteBuffer.wrap(encoded));
        List<ManyWordPack> parts = List.of(pack.slice(0, 33), ManyWordPack.of(List.of()), pack.slice(33, 37));
        List<BitSet> found = new ManyWordScanner(TRAPDOORS.subList(0, 4)).scanOnThisThread(parts);

        for (int word = 0; word < 4; word++) {
            for (int i = 0; i < tags.size(); i++) {
                assertThat(found.get(word).get(i)).isEqualTo(i % 3 == word || (i % 7 == 0 && i % 3 < word));
            }
        }
        for (int length : new int[] {0, 63, 66, encoded.length - 1, encoded.length + 1}) {
            assertThatThrownBy(() -> ManyWordPack.wrap(ByteBuffer.wrap(Arrays.copyOf(encoded, length))))
                    .isInstanceOf(DamagedDataException.class);
        }
    }

    private static int scaled(long x) {
        BigInteger q = BigInteger.valueOf(Schoolbook.Q);
        return BigInteger.valueOf(x)
                .mod(q)
                .shiftLeft(32)
                .add(q.shiftRight(1))
                .divide(q)
                .intValue();
    }

    private static double correlation(List<int[]> differences, int j, int k, int lag) {
        return IntStream.range(lag, differences.size())
                        .map(i -> differences.get(i)[j] * differences.get(i - lag)[k])
                        .average()
                        .orElseThrow()
                / 5.44;
    }

    private static int[] nearest(ManyWordTrapdoor trapdoor, ManyWordTag tag) {
        byte[] expected = trapdoor.expectedSlot(tag);
        return slotsOf(tag).stream()
                .map(slot -> minus(slot, expected))
                .min(Comparator.comparingInt(
                        difference -> Arrays.stream(difference).map(x -> x * x).sum()))
                .orElseThrow();
    }

    private static int[] minus(byte[] a, byte[] b) {
        int[] difference = new int[a.length];
        Arrays.setAll(difference, j -> (byte) (a[j] - b[j]));
        return difference;
    }

    private static List<byte[]> slotsOf(ManyWordTag tag) {
        return IntStream.range(0, tag.slotCount())
                .mapToObj(i -> Arrays.copyOfRange(tag.slots(), 16 * i, 16 * i + 16))
                .toList();
    }
}
