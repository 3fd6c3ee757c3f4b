package org.veilsearch.peks;

import java.util.Arrays;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.ring.WideNttRing;
import org.veilsearch.core.internal.tags.PointFold;

/**
 * Z_q[x]/(x^2048 + 1) with q = 2^38 - 86015, the ring of many-word tags and keyword wraps. Coefficients and transformed
 * values lie in [0, q). Nothing here branches on a value.
 */
final class WideRing {
    static final int DEGREE = PointFold.DEGREE;
    static final int BITS = PointFold.BITS;
    static final long Q = PointFold.MODULUS;

    static final LatticeShape SHAPE = new LatticeShape(
            DEGREE, Q, 1.31173, 24, 24, f -> Arrays.stream(transform(f)).allMatch(value -> value != 0));

    private static final WideNttRing RING = new WideNttRing(DEGREE, Q, Kernel.active());

    /** A packed coefficient is two halves of this many bits, the low one first. */
    private static final int HALF_BITS = BITS / 2;

    private WideRing() {}

    static long[] transform(int[] small) {
        long[] values = new long[DEGREE];
        for (int i = 0; i < DEGREE; i++) {
            values[i] = lift(small[i]);
        }
        RING.forward(values);
        return values;
    }

    static long[] transform(long[] coefficients) {
        long[] values = coefficients.clone();
        RING.forward(values);
        return values;
    }

    static long[] multiplyValues(long[] a, long[] b) {
        long[] product = new long[DEGREE];
        RING.multiplyValues(product, a, b);
        return product;
    }

    /** The coefficients of the product of two transformed polynomials. */
    static long[] product(long[] a, long[] b) {
        long[] product = multiplyValues(a, b);
        RING.inverse(product);
        return product;
    }

    /** The coefficients of a b + small, for transformed a and b. */
    static long[] productPlus(long[] a, long[] b, int[] small) {
        long[] sum = product(a, b);
        for (int i = 0; i < DEGREE; i++) {
            sum[i] = add(sum[i], small[i]);
        }
        return sum;
    }

    /** Each value to the power q - 2. */
    static long[] invertValues(long[] values) {
        long[] power = values;
        for (int bit = BITS - 2; bit >= 0; bit--) {
            power = multiplyValues(power, power);
            power = ((Q - 2) >> bit & 1) == 0 ? power : multiplyValues(power, values);
        }
        return power;
    }

    static long add(long x, int small) {
        return lift(lift(small) + x - Q);
    }

    static long centre(long x) {
        return x - (Q & ((Q / 2 - x) >> 63));
    }

    /** floor(x / q), for x from 0 to 2^50, without a divide instruction, whose time can vary. */
    static int quotient(long x) {
        long estimate = x >>> BITS;
        return (int) (estimate + ((Q - 1 - (x - estimate * Q)) >>> 63));
    }

    static byte[] pack(long[] polynomial) {
        int[] halves = new int[2 * DEGREE];
        for (int i = 0; i < DEGREE; i++) {
            halves[2 * i] = (int) polynomial[i];
            halves[2 * i + 1] = (int) (polynomial[i] >>> HALF_BITS);
        }
        return new Encoder().packed(halves, HALF_BITS).finish();
    }

    /** Reads what {@link #pack} wrote. */
    static long[] read(Decoder in) {
        int[] halves = in.packed(2 * DEGREE, HALF_BITS, 1 << HALF_BITS);
        long[] polynomial = new long[DEGREE];
        long outside = 0;
        for (int i = 0; i < DEGREE; i++) {
            polynomial[i] = (long) halves[2 * i + 1] << HALF_BITS | halves[2 * i];
            outside |= Q - 1 - polynomial[i];
        }
        in.require(outside >= 0, "a coefficient is out of range");
        return polynomial;
    }

    private static long lift(long x) {
        return x + (Q & (x >> 63));
    }
}
