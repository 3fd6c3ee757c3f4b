package org.veilsearch.peks;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.FixedGaussian;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.ring.NttRing;
import org.veilsearch.core.internal.ring.StrictFft;

/** The secret basis with rows (g, -f) and (G, -F), where f G - g F = q. */
record NtruBasis(NtruParameters parameters, int[] f, int[] g, int[] bigF, int[] bigG) {
    private static final int COEFFICIENT_BITS = 16;

    static NtruBasis generate(NtruParameters parameters, RandomStream random) {
        int n = parameters.degree();
        FixedGaussian gaussian =
                new FixedGaussian(NtruParameters.BASIS_QUALITY * Math.sqrt(parameters.modulus() / (2.0 * n)));
        while (true) {
            int[] f = gaussian.sample(random, n);
            int[] g = gaussian.sample(random, n);
            // With two even sums, both resultants are even.
            boolean mayBeCoprime = ((Arrays.stream(f).sum() | Arrays.stream(g).sum()) & 1) == 1;
            if (mayBeCoprime && isGoodStart(parameters, f, g)) {
                Optional<NtruBasis> basis = NtruSolver.solve(
                                new NtruSolver.Pair(BigPolynomial.of(f), BigPolynomial.of(g)), parameters.modulus())
                        .filter(big -> big.bitLength() < COEFFICIENT_BITS)
                        .map(big -> new NtruBasis(
                                parameters, f, g, big.f().toInts(), big.g().toInts()))
                        .filter(NtruBasis::solvesEquation);
                if (basis.isPresent()) {
                    return basis.get();
                }
            }
        }
    }

    static NtruBasis read(Decoder in) {
        NtruParameters parameters = NtruParameters.read(in);
        int[][] parts = new int[4][];
        Arrays.setAll(parts, i -> in.packedSigned(parameters.degree(), COEFFICIENT_BITS));
        NtruBasis basis = new NtruBasis(parameters, parts[0], parts[1], parts[2], parts[3]);
        in.require(isGoodStart(parameters, basis.f, basis.g) && basis.solvesEquation(), "it is not a short NTRU basis");
        return basis;
    }

    Encoder writeTo(Encoder out) {
        return parameters
                .writeTo(out)
                .packed(f, COEFFICIENT_BITS)
                .packed(g, COEFFICIENT_BITS)
                .packed(bigF, COEFFICIENT_BITS)
                .packed(bigG, COEFFICIENT_BITS);
    }

    /** h = g / f modulo q. */
    int[] publicPolynomial() {
        NttRing ring = parameters.ring();
        return ring.productOfValuesNew(ring.forwardNew(g), ring.invertValuesNew(ring.forwardNew(f)));
    }

    /** Whether f is invertible, and both rows would have a small Gram-Schmidt norm. */
    private static boolean isGoodStart(NtruParameters parameters, int[] f, int[] g) {
        double[] fValues = StrictFft.forwardNew(f);
        double[] gValues = StrictFft.forwardNew(g);
        double[] norm = StrictFft.innerProductNew(fValues, gValues, fValues, gValues);
        int points = f.length / 2;
        double q = parameters.modulus();
        double firstRow = 0;
        double secondRow = 0;
        for (int i = 0; i < points; i++) {
            firstRow += norm[i] / points;
            secondRow += q * q / norm[i] / points;
        }
        return Math.max(firstRow, secondRow) <= NtruParameters.BASIS_QUALITY * NtruParameters.BASIS_QUALITY * q
                && Arrays.stream(parameters.ring().forwardNew(f)).allMatch(value -> value != 0);
    }

    private boolean solvesEquation() {
        BigPolynomial determinant = BigPolynomial.of(f)
                .times(BigPolynomial.of(bigG))
                .minus(BigPolynomial.of(g).times(BigPolynomial.of(bigF)), 0);
        return determinant.get(0).equals(BigInteger.valueOf(parameters.modulus()))
                && IntStream.range(1, f.length).allMatch(i -> determinant.get(i).signum() == 0);
    }

    @Override
    public String toString() {
        return "NtruBasis[" + parameters + "]";
    }
}
