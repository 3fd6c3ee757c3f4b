package org.veilsearch.search.internal.ranked;

import java.util.Arrays;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;
import org.veilsearch.core.internal.ring.WideNttRing;

/** The ring-LWE back end's parameters, and the arithmetic that its three halves share. Pairs are (a, b), end to end. */
final class Lattice {
    static final int DEGREE = 2048;
    static final int LEVELS = 11;
    static final long Q = (1L << 50) - (1L << 14) + 1;
    static final int CHUNKS = 2;

    /**
     * One unit of score in a 32-bit word. It is as large as a sum of 512 documents allows, because a sender that repeats
     * its seed passes the audit, and its rounding errors then add up instead of cancelling.
     */
    static final int SCORE_SHIFT = 13;

    static final Shape SHAPE = new Shape(CHUNKS * DEGREE, 8, 3, Shape.MAX_TOTAL, 16, true);

    static final WideNttRing RING = new WideNttRing(DEGREE, Q, Kernel.active());

    private static final int ERROR_COINS = 21;
    private static final int TOP_SHIFT = 18;

    private Lattice() {}

    /** From (-q, q) to [0, q). */
    static long lift(long x) {
        return x + (Q & (x >> 63));
    }

    /** Rounds to the top 32 bits. */
    static int top(long x) {
        return (int) ((x + (1L << (TOP_SHIFT - 1))) >>> TOP_SHIFT);
    }

    static long[] transform(int[] small) {
        long[] values = new long[DEGREE];
        Arrays.setAll(values, i -> lift(small[i]));
        RING.forward(values);
        return values;
    }

    /** The coefficients of the product of two transformed polynomials. */
    static long[] product(long[] a, long[] b) {
        long[] product = new long[DEGREE];
        RING.multiplyValues(product, a, b);
        RING.inverse(product);
        return product;
    }

    static long[] noisyProduct(long[] a, long[] b, RandomStream errors) {
        long[] product = product(a, b);
        Arrays.setAll(product, i -> add(product[i], lift(Samplers.centredBinomial(errors, ERROR_COINS))));
        return product;
    }

    static long add(long x, long y) {
        return lift(x + y - Q);
    }

    static long centred(long x) {
        return x - (Q & ((Q / 2 - x) >> 63));
    }

    /** A uniform polynomial of a public seed, drawn as coefficients and returned transformed. */
    static long[] uniform(byte[] seed, int number) {
        RandomStream random = RandomStream.keyed(Primitives.deriveKey(
                SecretBytes.copyOf(seed), "uniform", new Encoder().i32(number).finish()));
        long[] values = new long[DEGREE];
        for (int i = 0; i < DEGREE; ) {
            values[i] = random.nextLong() >>> (Long.SIZE - 50);
            i += values[i] < Q ? 1 : 0;
        }
        RING.forward(values);
        return values;
    }

    /** The polynomial with X replaced by X^power. */
    static int[] substitute(int[] polynomial, int power) {
        int[] result = new int[DEGREE];
        for (int i = 0; i < DEGREE; i++) {
            int exponent = i * power % (2 * DEGREE);
            result[exponent % DEGREE] = exponent < DEGREE ? polynomial[i] : -polynomial[i];
        }
        return result;
    }

    /** The substitution with which packing merges at a level, from 1. */
    static int power(int level) {
        return (1 << level) + 1;
    }

    /** The coefficient at which packing leaves an entry. */
    static int place(int entry) {
        return Integer.reverse(entry) >>> (Integer.SIZE - LEVELS);
    }
}
