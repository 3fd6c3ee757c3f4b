package org.veilsearch.peks;

import java.util.Arrays;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.ring.WideNttRing;

/** The wide ring's arithmetic by definition, with no transform. */
final class Schoolbook {
    static final long Q = 274877820929L;
    static final int N = 2048;

    private Schoolbook() {}

    /** So many evenly spaced coefficients of the product. The small factor's are below 2^12 in size. */
    static long[] window(int[] small, long[] other, int length) {
        long[] window = new long[length];
        for (int j = 0; j < length; j++) {
            int k = j * (N / length);
            long sum = 0;
            for (int i = 0; i < N; i++) {
                sum += i <= k ? small[i] * other[k - i] : -small[i] * other[N + k - i];
            }
            window[j] = Math.floorMod(sum, Q);
        }
        return window;
    }

    /** The coefficients of a transformed polynomial. */
    static long[] coefficients(long[] values) {
        long[] coefficients = values.clone();
        new WideNttRing(N, Q, Kernel.JAVA).inverse(coefficients);
        return coefficients;
    }

    static long[] publicPolynomial(WidePublicLattice lattice) {
        return KeywordWrap.FORMAT.decodeFields(lattice.writeTo(new Encoder()).finish(), WideRing::read);
    }

    static double meanSquare(int[] values) {
        return Arrays.stream(values).mapToDouble(x -> (double) x * x).average().orElseThrow();
    }
}
