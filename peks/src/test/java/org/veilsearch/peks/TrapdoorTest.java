package org.veilsearch.peks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.ring.NttRing;
import org.veilsearch.core.internal.ring.StrictFft;

class TrapdoorTest {
    /**
     * Never update these digests. If one fails, the change gives existing keys a second trapdoor for some keyword, and two
     * trapdoors for one keyword give the key away. Samplers that differ in one rounding disagree about once in a few
     * thousand calls, hence the counts.
     */
    @ParameterizedTest
    @CsvSource({
        "N1024, 20000, a3d99b0169b6943e16e88bc1cf6484430e68948db396abbc0df87ebfbcb06ba9",
        "N2048, 5000, 74e50d12f32dc52adc7dfa241490e975516aa05181068d4c7e1f8b61282442cd",
        "PAPER_N512_INSECURE, 5000, 01d4108a7c6224fcf0067142d05750e123bab7c3bea3e4f77a8088713fdc1f00",
        "PAPER_N1024_WEAK, 5000, 6c7e3f9f6d9ffc6193a7ae2ae8d0a0ef9e73461c859963dc1b72d627c01a1fb9"
    })
    void eachKeywordKeepsItsTrapdoorForever(NtruParameters set, int keywords, String expected) {
        PeksPrivateKey key = TestKeys.key(set);
        MessageDigest digest = Primitives.sha256();
        IntStream.range(0, keywords)
                .parallel()
                .mapToObj(i -> key.trapdoor(TestKeys.keyword(i)).encode())
                .forEachOrdered(digest::update);

        assertThat(HexFormat.of().formatHex(digest.digest())).isEqualTo(expected);
    }

    @Test
    void aNewKeyGivesTheSameTrapdoorsAfterItIsStored() {
        PeksPrivateKey key = PeksPrivateKey.generate(NtruParameters.N1024);
        PeksPrivateKey reopened = PeksPrivateKey.decode(key.encode());

        assertThat(reopened.trapdoor(new byte[0]).encode())
                .isEqualTo(key.trapdoor(new byte[0]).encode());
        assertThat(reopened.publicKey().encode())
                .isEqualTo(key.publicKey().encode())
                .isNotEqualTo(PeksPrivateKey.generate(NtruParameters.N1024)
                        .publicKey()
                        .encode());
    }

    /** A wrong tree still gives valid trapdoors, but their spread then follows the secret basis and leaks it. */
    @Test
    void trapdoorsAreSphericalWhateverTheBasis() {
        NtruParameters set = NtruParameters.N1024;
        SecretLattice lattice = TestKeys.lattice(set);
        NttRing ring = set.ring();
        int points = set.degree() / 2;
        int samples = 1000;
        double[] f = StrictFft.forwardNew(lattice.basis().f());
        double[] g = StrictFft.forwardNew(lattice.basis().g());
        double[] norm = StrictFft.innerProductNew(f, g, f, g);
        double[] alongFirstRow = new double[points];
        DescriptiveStatistics coefficients = new DescriptiveStatistics();
        for (int k = 0; k < samples; k++) {
            Preimage t = lattice.preimage(TestKeys.keyword(k));
            int[] point = lattice.publicLattice().hashToPoint(TestKeys.keyword(k));
            int[] th = lattice.publicLattice().timesH(t.values());
            int[] minusS = IntStream.range(0, th.length)
                    .map(i -> ring.centre(th[i] - point[i]))
                    .toArray();
            double[] along = StrictFft.innerProductNew(
                    StrictFft.forwardNew(minusS), StrictFft.forwardNew(t.coefficients()), g, f);
            for (int i = 0; i < points; i++) {
                double square = along[i] * along[i] + along[points + i] * along[points + i];
                alongFirstRow[i] += square / norm[i] / set.degree() / samples;
                coefficients.addValue(minusS[i]);
                coefficients.addValue(t.coefficients()[i]);
            }
        }

        assertThat(coefficients.getStandardDeviation()).isCloseTo(4397.3, withinPercentage(0.3));
        assertThat(Math.abs(coefficients.getMean())).isLessThan(20);
        assertThat(Math.abs(coefficients.getKurtosis())).isLessThan(0.02);
        // Each estimate has a standard error of 3.2%.
        for (double variance : alongFirstRow) {
            assertThat(variance).isCloseTo(4397.3 * 4397.3, withinPercentage(15));
        }
    }
}
