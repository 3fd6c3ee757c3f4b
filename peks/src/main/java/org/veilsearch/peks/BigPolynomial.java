package org.veilsearch.peks;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.veilsearch.core.internal.ring.StrictFft;

/** An element of Z[x]/(x^n + 1) with coefficients of any size. Its running time depends on them. */
final class BigPolynomial {
    /** Up to this degree, a factor of one word is cheaper to multiply term by term than padded to the other's width. */
    private static final int SCHOOLBOOK_DEGREE = 32;

    private final BigInteger[] coefficients;

    BigPolynomial(int degree, IntFunction<BigInteger> coefficient) {
        this.coefficients = new BigInteger[degree];
        Arrays.setAll(coefficients, coefficient);
    }

    static BigPolynomial of(int[] values) {
        return new BigPolynomial(values.length, i -> BigInteger.valueOf(values[i]));
    }

    int degree() {
        return coefficients.length;
    }

    BigInteger get(int index) {
        return coefficients[index];
    }

    /** The bits of the largest coefficient, less its sign. */
    int bitLength() {
        int bits = 0;
        for (BigInteger coefficient : coefficients) {
            bits = Math.max(bits, coefficient.bitLength());
        }
        return bits;
    }

    int[] toInts() {
        return Arrays.stream(coefficients).mapToInt(BigInteger::intValueExact).toArray();
    }

    /** The Fourier values of this polynomial divided by 2^shift. */
    double[] approximateValues(int shift) {
        double[] values = new double[degree()];
        Arrays.setAll(values, i -> coefficients[i].shiftRight(shift).doubleValue());
        StrictFft.forward(values);
        return values;
    }

    /** This minus 2^shift times the other. */
    BigPolynomial minus(BigPolynomial other, int shift) {
        return new BigPolynomial(degree(), i -> get(i).subtract(other.get(i).shiftLeft(shift)));
    }

    /** a(-x). */
    BigPolynomial reflected() {
        return new BigPolynomial(degree(), i -> i % 2 == 0 ? get(i) : get(i).negate());
    }

    /** a(x^2), of twice the degree. */
    BigPolynomial spread() {
        return new BigPolynomial(2 * degree(), i -> i % 2 == 0 ? get(i / 2) : BigInteger.ZERO);
    }

    /** The field norm: a(x) a(-x), which has only even powers, at half the degree. */
    BigPolynomial norm() {
        BigPolynomial product = times(reflected());
        return new BigPolynomial(degree() / 2, i -> product.get(2 * i));
    }

    /** Kronecker substitution: one product of integers, with a slot wide enough for each coefficient. */
    BigPolynomial times(BigPolynomial other) {
        int n = degree();
        if (n <= SCHOOLBOOK_DEGREE && bitLength() < Integer.SIZE) {
            return new BigPolynomial(n, k -> coefficientOfProduct(other, k));
        }
        int slot = bitLength() + other.bitLength() + Integer.numberOfTrailingZeros(n) + 3;
        BigInteger[] full = new BigInteger[2 * n];
        unpack(pack(0, n, slot).multiply(other.pack(0, n, slot)), full, 0, 2 * n, slot);
        return new BigPolynomial(n, i -> full[i].subtract(full[n + i]));
    }

    private BigInteger coefficientOfProduct(BigPolynomial other, int k) {
        BigInteger sum = BigInteger.ZERO;
        for (int i = 0; i < degree(); i++) {
            sum = i <= k
                    ? sum.add(other.get(k - i).multiply(get(i)))
                    : sum.subtract(other.get(degree() + k - i).multiply(get(i)));
        }
        return sum;
    }

    private BigInteger pack(int from, int count, int slot) {
        if (count == 1) {
            return get(from);
        }
        int half = count / 2;
        return pack(from, half, slot).add(pack(from + half, half, slot).shiftLeft(half * slot));
    }

    private static void unpack(BigInteger packed, BigInteger[] out, int from, int count, int slot) {
        if (count == 1) {
            out[from] = packed;
            return;
        }
        int half = count / 2;
        int bits = half * slot;
        // Rounding to nearest leaves the low half signed.
        BigInteger high = packed.shiftRight(bits - 1).add(BigInteger.ONE).shiftRight(1);
        unpack(packed.subtract(high.shiftLeft(bits)), out, from, half, slot);
        unpack(high, out, from + half, half, slot);
    }
}
