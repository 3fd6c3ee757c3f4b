package org.veilsearch.peks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;

class KeyGenerationTest {
    @ParameterizedTest
    @EnumSource
    void theBasisIsShortAndSolvesTheNtruEquation(NtruParameters set) {
        SecretLattice lattice = SecretLattice.generate(set, TestKeys.seeded(7));
        NtruBasis basis = lattice.basis();
        int[] one = new int[set.degree()];
        one[0] = 1;
        int q = set.modulus();
        long[] fBigG = schoolbook(basis.f(), basis.bigG());
        long[] gBigF = schoolbook(basis.g(), basis.bigF());
        long[] fh =
                schoolbook(basis.f(), lattice.publicLattice().timesH(set.ring().forwardNew(one)));

        for (int i = 0; i < set.degree(); i++) {
            assertThat(fBigG[i] - gBigF[i]).isEqualTo(i == 0 ? q : 0);
            assertThat((fh[i] - basis.g()[i]) % q).isZero();
        }
        assertThat(Math.sqrt((squares(basis.f()) + squares(basis.g())) / q)).isBetween(1.1, 1.17);
        // What Babai's rounding leaves: a uniform fraction, of variance 1/12, of each rotation of f.
        assertThat(squares(basis.bigF())).isCloseTo(squares(basis.f()) * set.degree() / 12, withinPercentage(35));
    }

    @ParameterizedTest
    @EnumSource
    void theSmoothingConstantFollowsItsFormula(NtruParameters set) {
        assertThat(set.shape().smoothing())
                .isCloseTo(Math.sqrt(Math.log(4 * set.degree() * 0x1p36) / 2) / Math.PI, within(1e-5));
    }

    @Test
    void polynomialsWithACommonFactorHaveNoSolution() {
        NtruSolver.Pair pair =
                new NtruSolver.Pair(BigPolynomial.of(new int[] {3, 6, 0, 9}), BigPolynomial.of(new int[] {6, 3, 3, 3}));

        assertThat(NtruSolver.solve(pair, 17)).isEmpty();
    }

    @Test
    void aDamagedKeyIsRefusedWhereverItIsHit() {
        byte[] encoded = TestKeys.key(NtruParameters.N1024).encode().expose();
        for (int fromEnd : new int[] {1, 5, 36, 37, 3000, encoded.length - 6, encoded.length}) {
            byte[] damaged = encoded.clone();
            damaged[encoded.length - fromEnd] ^= 1;
            assertThatThrownBy(() -> PeksPrivateKey.decode(SecretBytes.copyOf(damaged)))
                    .isInstanceOf(DamagedDataException.class);
        }
    }

    @Test
    void aWellFormedKeyThatIsNoBasisIsRefused() {
        NtruBasis basis = TestKeys.lattice(NtruParameters.N1024).basis();
        basis.bigG()[5]++;
        byte[] encoded = basis.writeTo(
                        NtruParameters.N1024.shape(), NtruParameters.N1024.writeTo(PeksPrivateKey.FORMAT.encoder()))
                .raw(new byte[32])
                .finishWithChecksum();

        assertThatThrownBy(() -> PeksPrivateKey.decode(SecretBytes.copyOf(encoded)))
                .hasMessageContaining("not a short NTRU basis");
    }

    private static double squares(int[] values) {
        return Arrays.stream(values)
                .mapToDouble(value -> (double) value * value)
                .sum();
    }

    private static long[] schoolbook(int[] a, int[] b) {
        long[] product = new long[a.length];
        for (int i = 0; i < a.length; i++) {
            for (int j = 0; j < a.length; j++) {
                product[(i + j) % a.length] += (i + j < a.length ? 1L : -1L) * a[i] * b[j];
            }
        }
        return product;
    }
}
