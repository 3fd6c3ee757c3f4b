package org.veilsearch.peks;

import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.ring.StrictFft;

/**
 * Draws short pairs (s, t) from the coset of a lattice that a target names. As in {@link FourierSampler}, every operation
 * is part of the key format.
 */
final class PairSampler {
    private static final double NORM_SLACK = 1.04;

    private final LatticeShape shape;
    private final FourierSampler sampler;
    private final double[] f;
    private final double[] g;
    private final double[] bigF;
    private final double[] bigG;

    PairSampler(LatticeShape shape, NtruBasis basis) {
        this.shape = shape;
        this.f = StrictFft.forwardNew(basis.f());
        this.g = StrictFft.forwardNew(basis.g());
        this.bigF = StrictFft.forwardNew(basis.bigF());
        this.bigG = StrictFft.forwardNew(basis.bigG());
        this.sampler = new FourierSampler(shape, f, g, bigF, bigG);
    }

    /** The target is the Fourier values of -c F / q and c f / q, for the point c. */
    Pair sample(double[] t0, double[] t1, RandomStream random) {
        int n = t0.length;
        while (true) {
            double[] first = new double[n];
            double[] second = new double[n];
            sampler.sample(t0, t1, first, second, random);
            for (int i = 0; i < n; i++) {
                first[i] = t0[i] - first[i];
                second[i] = t1[i] - second[i];
            }
            int[] s = combine(first, g, second, bigG, 1);
            int[] t = combine(first, f, second, bigF, -1);
            if (isShort(s, t)) {
                return new Pair(s, t);
            }
        }
    }

    /** Fails unless s + t h was found to be the point. A faulty pair could give the basis away. */
    static void requireSolved(boolean solved) {
        if (!solved) {
            throw new IllegalStateException(
                    "A sampled trapdoor is wrong and was withheld; check this machine's memory");
        }
    }

    /** The coefficients of sign (a b + c d), rounded. */
    private static int[] combine(double[] a, double[] b, double[] c, double[] d, int sign) {
        double[] sum = new double[a.length];
        double[] other = new double[a.length];
        StrictFft.multiply(sum, a, b);
        StrictFft.multiply(other, c, d);
        for (int i = 0; i < sum.length; i++) {
            sum[i] += other[i];
        }
        StrictFft.inverse(sum);
        int[] rounded = new int[sum.length];
        for (int i = 0; i < sum.length; i++) {
            rounded[i] = sign * (int) Math.rint(sum[i]);
        }
        return rounded;
    }

    private boolean isShort(int[] s, int[] t) {
        long squares = 0;
        int sizes = 0;
        for (int i = 0; i < s.length; i++) {
            squares += (long) s[i] * s[i] + (long) t[i] * t[i];
            sizes |= Math.abs(t[i]);
        }
        double limit = NORM_SLACK * shape.trapdoorWidth();
        return (double) squares <= limit * limit * (2 * s.length) && sizes >>> (shape.trapdoorBits() - 1) == 0;
    }

    record Pair(int[] s, int[] t) {}
}
