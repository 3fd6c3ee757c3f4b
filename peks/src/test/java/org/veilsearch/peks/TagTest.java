package org.veilsearch.peks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.veilsearch.peks.TestKeys.keyword;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

class TagTest {
    @ParameterizedTest
    @EnumSource
    void bothFormsMatchTheirKeywordAndNoOther(NtruParameters set) {
        PeksPrivateKey key = TestKeys.key(set);
        PeksPublicKey sender = PeksPublicKey.decode(key.publicKey().encode());
        for (int i = 0; i < 100; i++) {
            Trapdoor trapdoor = Trapdoor.decode(key.trapdoor(keyword(i)).encode());

            assertThat(trapdoor.test(CompactTag.decode(sender.tag(keyword(i)).encode())))
                    .isTrue();
            assertThat(trapdoor.test(PaperTag.decode(sender.paperTag(keyword(i)).encode())))
                    .isTrue();
            assertThat(trapdoor.test(sender.tag(keyword(i + 1)))).isFalse();
            assertThat(trapdoor.test(sender.paperTag(keyword(i + 1)))).isFalse();
        }
    }

    @Test
    void noneOf100000WrongPairsIsAcceptedInAnyForm() {
        PeksPrivateKey key = TestKeys.key(NtruParameters.N1024);
        PeksPublicKey sender = key.publicKey();
        List<Trapdoor> trapdoors =
                IntStream.range(0, 200).mapToObj(i -> key.trapdoor(keyword(i))).toList();
        List<CompactTag> compact =
                IntStream.range(200, 700).mapToObj(i -> sender.tag(keyword(i))).toList();
        List<PaperTag> paper = IntStream.range(200, 700)
                .mapToObj(i -> sender.paperTag(keyword(i)))
                .toList();

        assertThat(trapdoors.parallelStream()
                        .flatMap(trapdoor -> compact.stream().filter(trapdoor::test)))
                .isEmpty();
        assertThat(trapdoors.parallelStream().flatMap(trapdoor -> paper.stream().filter(trapdoor::test)))
                .isEmpty();
        assertThat(new TagScanner(trapdoors).scan(List.of(TagPack.of(NtruParameters.N1024, compact))))
                .hasSize(200)
                .allMatch(BitSet::isEmpty);
    }

    @ParameterizedTest
    @CsvSource({"N1024,162482", "N2048,328333"})
    void theNoiseIsAsPredicted(NtruParameters set, double deviation) {
        SecretLattice lattice = TestKeys.lattice(set);
        RandomStream random = TestKeys.seeded(1);
        SummaryStatistics full = new SummaryStatistics();
        SummaryStatistics compact = new SummaryStatistics();
        for (int i = 0; i < 400; i++) {
            Preimage trapdoor = lattice.preimage(keyword(i));
            RingCiphertext zero = lattice.publicLattice().encryptZero(keyword(i), random);
            Arrays.stream(trapdoor.phases(zero)).forEach(full::addValue);
            Arrays.stream(CompactTag.of(zero).phases(trapdoor)).forEach(compact::addValue);
        }

        double rounding = set.modulus() / 16.0 / Math.sqrt(12);
        assertThat(full.getStandardDeviation()).isCloseTo(deviation, withinPercentage(1));
        assertThat(compact.getStandardDeviation()).isCloseTo(Math.hypot(deviation, rounding), withinPercentage(1.5));
        assertThat(Math.abs(compact.getMean())).isLessThan(deviation / 30);
    }

    /** The 2^-128 rate of false matches rests on this. */
    @Test
    void aWrongKeywordLeavesUniformPhases() {
        SecretLattice lattice = TestKeys.lattice(NtruParameters.N1024);
        RandomStream random = TestKeys.seeded(2);
        Preimage trapdoor = lattice.preimage(keyword(0));
        long[] patterns = new long[16];
        for (int i = 0; i < 1000; i++) {
            int[] phases = CompactTag.of(lattice.publicLattice().encryptZero(keyword(1), random))
                    .phases(trapdoor);
            for (int start = 0; start < phases.length; start += 4) {
                patterns[
                        Arrays.stream(phases, start, start + 4)
                                .reduce(0, (bits, phase) -> 2 * bits + (Math.abs(phase) < 8380417 / 4 ? 1 : 0))]++;
            }
        }

        double[] equal = IntStream.range(0, 16).mapToDouble(i -> 1).toArray();
        assertThat(new ChiSquareTest().chiSquareTest(equal, patterns)).isGreaterThan(1e-4);
    }

    /** Without e1 the tag would give r away, and round trips would not notice. */
    @Test
    void aTagHidesItsRandomnessUnderNoise() {
        SecretLattice lattice = TestKeys.lattice(NtruParameters.N1024);
        var ring = NtruParameters.N1024.ring();
        RandomStream replay = TestKeys.seeded(3);
        int[] r = ring.forwardNew(Samplers.ternary(replay, 1024));
        RingCiphertext zero = lattice.publicLattice().encryptZero(keyword(0), TestKeys.seeded(3));
        int[] rh = lattice.publicLattice().timesH(r);
        int[] rc = ring.productOfValuesNew(
                r, ring.forwardNew(lattice.publicLattice().hashToPoint(keyword(0))));
        int[] e1 = IntStream.range(0, 1024)
                .map(i -> ring.centre(zero.a()[i] - rh[i]))
                .toArray();
        int[] e2 = IntStream.range(0, 1024)
                .map(i -> ring.centre(zero.b()[i] - rc[i]))
                .toArray();

        assertThat(e1).containsOnly(-1, 0, 1).isNotEqualTo(e2);
        assertThat(e2).containsOnly(-1, 0, 1);
    }

    @Test
    void everyCoefficientOfATagCounts() {
        SecretLattice lattice = TestKeys.lattice(NtruParameters.N1024);
        Trapdoor trapdoor = new Trapdoor(lattice.preimage(keyword(0)));
        RingCiphertext zero = lattice.publicLattice().encryptZero(keyword(0), TestKeys.seeded(4));
        for (int i = 0; i < 128; i++) {
            byte[] oneBit = new byte[128];
            oneBit[i / 8] = (byte) (1 << (i % 8));
            assertThat(trapdoor.test(CompactTag.of(zero.plusMessage(oneBit)))).isFalse();
        }
    }

    @Test
    void tagsAreFreshAndBelongToOneKey() {
        PeksPrivateKey key = TestKeys.key(NtruParameters.N1024);
        CompactTag tag = key.publicKey().tag(keyword(0));
        byte[] encoded = tag.encode();

        assertThat(encoded)
                .hasSize(3008 + 12)
                .isNotEqualTo(key.publicKey().tag(keyword(0)).encode());
        assertThat(PeksPrivateKey.generate(NtruParameters.N1024)
                        .trapdoor(keyword(0))
                        .test(tag))
                .isFalse();
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        TestKeys.key(NtruParameters.N2048).trapdoor(keyword(0)).test(tag));
        assertThatThrownBy(() -> PaperTag.decode(encoded)).isInstanceOf(DamagedDataException.class);
        encoded[100] ^= 4;
        assertThatThrownBy(() -> CompactTag.decode(encoded)).isInstanceOf(DamagedDataException.class);
    }
}
