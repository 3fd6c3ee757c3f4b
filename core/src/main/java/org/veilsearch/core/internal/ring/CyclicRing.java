package org.veilsearch.core.internal.ring;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import org.veilsearch.core.Kernel;

/**
 * Z_q[x]/(x^n - 1) for an odd prime n and q = 2^11, as NTRU has it. A product is an FFT of twice the length, folded. Its
 * sums stay below 2^34, so doubles give them exactly. No branch or address depends on a coefficient. Thread-safe.
 */
public final class CyclicRing {
    public static final int MODULUS = 2048;

    private static final int MAX_DEGREE = 2048;
    /** Adding this leaves the nearest integer in a double's low bits. */
    private static final double ROUNDER = 0x1.8p52;
    /** Each step of Newton's method doubles the bits that are right: 1, 2, 4, 8, 16. */
    private static final int LIFTS = 4;

    private final int degree;
    private final int padded;
    private final FftRing fft;

    public CyclicRing(int degree, Kernel form) {
        if (degree < 3 || degree > MAX_DEGREE || !BigInteger.valueOf(degree).isProbablePrime(64)) {
            throw new IllegalArgumentException("The degree must be an odd prime below " + MAX_DEGREE + ": " + degree);
        }
        this.degree = degree;
        this.padded = 4 * Integer.highestOneBit(degree);
        this.fft = new FftRing(padded, form);
    }

    /** Transforms coefficients in (-q, q), to multiply by them. */
    public double[] forwardNew(long[] a) {
        Degrees.require(degree, a.length);
        double[] values = new double[padded];
        for (int i = 0; i < degree; i++) {
            values[i] = (double) a[i];
        }
        fft.forward(values);
        return values;
    }

    /** Takes coefficients in (-q, q), and gives them in [0, q). */
    public long[] productNew(long[] a, double[] transformed) {
        double[] values = forwardNew(a);
        fft.multiplyValues(values, values, transformed);
        fft.inverse(values);
        long[] product = new long[degree];
        for (int i = 0; i < degree; i++) {
            product[i] = Double.doubleToRawLongBits(values[i] + values[degree + i] + ROUNDER) & (MODULUS - 1);
        }
        return product;
    }

    /** Empty if there is none. */
    public Optional<long[]> inverseNew(long[] a) {
        double[] transformed = forwardNew(a);
        long[] inverse = inverseModuloTwo(a, transformed);
        for (int lift = 0; lift < LIFTS; lift++) {
            long[] correction = productNew(inverse, transformed);
            Arrays.setAll(correction, i -> (i == 0 ? 2 : 0) - correction[i]);
            inverse = productNew(correction, forwardNew(inverse));
        }
        long[] one = productNew(inverse, transformed);
        one[0] ^= 1;
        return Arrays.stream(one).reduce(0, (x, y) -> x | y) == 0 ? Optional.of(inverse) : Optional.empty();
    }

    /** Modulo 2 the order of each unit divides 2^(n-1) - 1, so the inverse is the square of a^(2^(n-2) - 1). */
    private long[] inverseModuloTwo(long[] a, double[] transformed) {
        int goal = degree - 2;
        long[] power = a;
        for (int bit = Integer.highestOneBit(goal) >> 1, ones = 1; bit > 0; bit >>= 1) {
            power = productNew(squared(power, ones), forwardNew(power));
            ones *= 2;
            if ((goal & bit) != 0) {
                power = productNew(squared(power, 1), transformed);
                ones++;
            }
        }
        return squared(power, 1);
    }

    /** Modulo 2, squaring only moves coefficient i to 2i. */
    private long[] squared(long[] a, int times) {
        int stride = BigInteger.TWO
                .modPow(BigInteger.valueOf(times), BigInteger.valueOf(degree))
                .intValue();
        long[] moved = new long[degree];
        for (int i = 0; i < degree; i++) {
            moved[i * stride % degree] = a[i] & 1;
        }
        return moved;
    }
}
