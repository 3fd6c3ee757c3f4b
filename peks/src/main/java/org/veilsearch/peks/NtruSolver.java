package org.veilsearch.peks;

import java.math.BigInteger;
import java.util.Optional;
import org.veilsearch.core.internal.ring.StrictFft;

/** Solves f G - g F = q for short F and G, by the tower method of Pornin and Prest. */
final class NtruSolver {
    private static final int DOUBLE_BITS = 53;

    /** The bits of a floating-point quotient that each pass of the reduction relies on. */
    private static final int QUOTIENT_BITS = 25;

    private NtruSolver() {}

    /** One row of a basis, less the sign of its second entry: (f, g) or (F, G). */
    record Pair(BigPolynomial f, BigPolynomial g) {
        int bitLength() {
            return Math.max(f.bitLength(), g.bitLength());
        }
    }

    /** Empty if there is no solution, or if doubles are too coarse to reduce it. */
    static Optional<Pair> solve(Pair small, long modulus) {
        if (small.f.degree() == 1) {
            return solveIntegers(small.f.get(0), small.g.get(0), BigInteger.valueOf(modulus));
        }
        return solve(new Pair(small.f.norm(), small.g.norm()), modulus)
                .map(below -> new Pair(
                        below.f.spread().times(small.g.reflected()),
                        below.g.spread().times(small.f.reflected())))
                .flatMap(big -> reduce(small, big));
    }

    private static Optional<Pair> solveIntegers(BigInteger f, BigInteger g, BigInteger q) {
        if (g.signum() <= 0 || !f.gcd(g).equals(BigInteger.ONE)) {
            return Optional.empty();
        }
        BigInteger u = f.modInverse(g);
        BigInteger minusV = u.multiply(f).subtract(BigInteger.ONE).divide(g);
        return Optional.of(
                new Pair(new BigPolynomial(1, i -> q.multiply(minusV)), new BigPolynomial(1, i -> q.multiply(u))));
    }

    /** Babai's rounding, a few bits of the quotient at a time. */
    private static Optional<Pair> reduce(Pair small, Pair start) {
        int smallShift = Math.max(0, small.bitLength() - DOUBLE_BITS);
        double[] f = small.f.approximateValues(smallShift);
        double[] g = small.g.approximateValues(smallShift);
        double[] norm = StrictFft.innerProductNew(f, g, f, g);
        Pair big = start;
        for (int passesLeft = 10 + start.bitLength() / 8; passesLeft > 0; passesLeft--) {
            int bigShift = Math.max(0, big.bitLength() - DOUBLE_BITS);
            double[] quotient = StrictFft.innerProductNew(
                    big.f.approximateValues(bigShift), big.g.approximateValues(bigShift), f, g);
            for (int i = 0; i < quotient.length; i++) {
                quotient[i] /= norm[i % (norm.length / 2)];
            }
            StrictFft.inverse(quotient);
            double largest = 0;
            for (double value : quotient) {
                largest = Math.max(largest, Math.abs(value));
            }
            int exponent = bigShift - smallShift;
            if (!Double.isFinite(largest)) {
                break;
            }
            if (Math.scalb(largest, exponent) <= 0.5) {
                return Optional.of(big);
            }
            int shift = Math.max(0, Math.getExponent(largest) + 1 + exponent - QUOTIENT_BITS);
            BigPolynomial k = new BigPolynomial(
                    quotient.length, i -> BigInteger.valueOf(Math.round(Math.scalb(quotient[i], exponent - shift))));
            big = new Pair(big.f.minus(k.times(small.f), shift), big.g.minus(k.times(small.g), shift));
        }
        return Optional.empty();
    }
}
