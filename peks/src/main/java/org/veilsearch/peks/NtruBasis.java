package org.veilsearch.peks;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.ring.StrictFft;

/** The secret basis with rows (g, -f) and (G, -F), where f G - g F = q. */
record NtruBasis(int[] f, int[] g, int[] bigF, int[] bigG) {
    /** The supplier draws candidates for f and g. */
    static NtruBasis generate(LatticeShape shape, Supplier<int[]> gaussian) {
        while (true) {
            int[] f = gaussian.get();
            int[] g = gaussian.get();
            // With two even sums, both resultants are even.
            boolean mayBeCoprime = ((Arrays.stream(f).sum() | Arrays.stream(g).sum()) & 1) == 1;
            if (mayBeCoprime && isGoodStart(shape, f, g)) {
                Optional<NtruBasis> basis = NtruSolver.solve(
                                new NtruSolver.Pair(BigPolynomial.of(f), BigPolynomial.of(g)), shape.modulus())
                        .filter(big -> big.bitLength() < shape.basisBits())
                        .map(big ->
                                new NtruBasis(f, g, big.f().toInts(), big.g().toInts()))
                        .filter(found -> found.hasDeterminant(shape.modulus()));
                if (basis.isPresent()) {
                    return basis.get();
                }
            }
        }
    }

    static NtruBasis read(LatticeShape shape, Decoder in) {
        int[][] parts = new int[4][];
        Arrays.setAll(parts, i -> in.packedSigned(shape.degree(), shape.basisBits()));
        NtruBasis basis = new NtruBasis(parts[0], parts[1], parts[2], parts[3]);
        in.require(
                isGoodStart(shape, basis.f, basis.g) && basis.hasDeterminant(shape.modulus()),
                "it is not a short NTRU basis");
        return basis;
    }

    Encoder writeTo(LatticeShape shape, Encoder out) {
        int bits = shape.basisBits();
        return out.packed(f, bits).packed(g, bits).packed(bigF, bits).packed(bigG, bits);
    }

    /** Whether f is invertible, and both rows would have a small Gram-Schmidt norm. */
    private static boolean isGoodStart(LatticeShape shape, int[] f, int[] g) {
        double[] fValues = StrictFft.forwardNew(f);
        double[] gValues = StrictFft.forwardNew(g);
        double[] norm = StrictFft.innerProductNew(fValues, gValues, fValues, gValues);
        int points = f.length / 2;
        double q = (double) shape.modulus();
        double firstRow = 0;
        double secondRow = 0;
        for (int i = 0; i < points; i++) {
            firstRow += norm[i] / points;
            secondRow += q * q / norm[i] / points;
        }
        return Math.max(firstRow, secondRow) <= LatticeShape.BASIS_QUALITY * LatticeShape.BASIS_QUALITY * q
                && shape.isInvertible().test(f);
    }

    private boolean hasDeterminant(long modulus) {
        BigPolynomial determinant = BigPolynomial.of(f)
                .times(BigPolynomial.of(bigG))
                .minus(BigPolynomial.of(g).times(BigPolynomial.of(bigF)), 0);
        return determinant.get(0).equals(BigInteger.valueOf(modulus))
                && IntStream.range(1, f.length).allMatch(i -> determinant.get(i).signum() == 0);
    }

    @Override
    public String toString() {
        return "NtruBasis[" + f.length + "]";
    }
}
