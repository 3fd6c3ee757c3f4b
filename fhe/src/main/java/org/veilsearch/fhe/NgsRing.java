package org.veilsearch.fhe;

import java.util.Arrays;
import java.util.Optional;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;
import org.veilsearch.core.internal.ring.FftRing;
import org.veilsearch.core.internal.ring.NgsKeyTable;

/**
 * Z_Q[X]/(X^N + 1) with a width of noise. Results have coefficients in [0, Q). Each Q is a prime, and is already past
 * the point where dense-sublattice attacks win for its noise, so a larger one loses security.
 */
@SuppressWarnings("ImmutableEnumChecker") // The field is a record of numbers.
enum NgsRing {
    /** The paper's, with ternary noise. */
    NARROW(912829),

    /** Set G's, whose noise is as wide as f: centred binomial, of variance 10.5. */
    WIDE(16760833);

    static final int DEGREE = NgsKeyTable.DEGREE;

    private static final int COIN_PAIRS = 21;
    private static final FftRing FFT = new FftRing(DEGREE, Kernel.active());

    private final Modulus q;

    NgsRing(int modulus) {
        this.q = Modulus.of(modulus);
    }

    Modulus q() {
        return q;
    }

    int modulus() {
        return q.value();
    }

    int eighth() {
        return modulus() / 8;
    }

    int reduce(long value) {
        return q.reduce(value);
    }

    /** A fresh g. */
    int[] noise(RandomStream random) {
        if (this == NARROW) {
            return Samplers.ternary(random, DEGREE);
        }
        int[] g = new int[DEGREE];
        for (int k = 0; k < DEGREE; k++) {
            g[k] = Samplers.centredBinomial(random, COIN_PAIRS);
        }
        return g;
    }

    /** The product with X^exponent. */
    int[] rotate(int[] a, int exponent) {
        int[] rotated = new int[DEGREE];
        for (int k = 0; k < DEGREE; k++) {
            rotated[(k + exponent) & (DEGREE - 1)] = reduce(((k + exponent) & DEGREE) == 0 ? a[k] : -a[k]);
        }
        return rotated;
    }

    static double[] transform(int[] a) {
        double[] values = new double[DEGREE];
        for (int k = 0; k < DEGREE; k++) {
            values[k] = a[k];
        }
        FFT.forward(values);
        return values;
    }

    /** Exact if one factor has coefficients of a few bits: the sums then stay far below 2^53. */
    int[] multiply(int[] a, double[] transformed) {
        double[] values = transform(a);
        FFT.multiplyValues(values, values, transformed);
        FFT.inverse(values);
        int[] product = new int[DEGREE];
        for (int k = 0; k < DEGREE; k++) {
            product[k] = reduce((long) Math.rint(values[k]));
        }
        return product;
    }

    /** 1/f(X) = f(-X)/u(X^2), where u(X^2) = f(X) f(-X) is inverted in the ring of half the degree. */
    Optional<int[]> invert(int[] f) {
        if (f.length == 1) {
            return reduce(f[0]) == 0 ? Optional.empty() : Optional.of(new int[] {q.invert(f[0])});
        }
        int[] mirrored = new int[f.length];
        Arrays.setAll(mirrored, k -> k % 2 == 0 ? f[k] : -f[k]);
        int[] norm = schoolbook(f, mirrored);
        int[] halved = new int[f.length / 2];
        Arrays.setAll(halved, k -> norm[2 * k]);
        return invert(halved).map(inverse -> {
            int[] spread = new int[f.length];
            Arrays.setAll(spread, k -> k % 2 == 0 ? inverse[k / 2] : 0);
            return schoolbook(spread, mirrored);
        });
    }

    Encoder write(Encoder out, int[] polynomial) {
        return out.packed(polynomial, q.bits());
    }

    int[] read(Decoder in) {
        return in.packed(DEGREE, q.bits(), modulus());
    }

    private int[] schoolbook(int[] a, int[] b) {
        int n = a.length;
        long[] sums = new long[2 * n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                sums[i + j] += (long) a[i] * b[j];
            }
        }
        int[] product = new int[n];
        Arrays.setAll(product, k -> reduce(sums[k] - sums[n + k]));
        return product;
    }
}
