package org.veilsearch.core.internal.ring;

import java.math.BigInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * The FFT's roots: n/2 real parts, then n/2 imaginary ones. Root 1 is the square root of i; root 2k is the square root
 * of root k, and root 2k + 1 is i times that. They come from integer arithmetic, so they are the same on every JVM.
 */
final class FftRoots {
    private static final int FRACTION_BITS = 160;
    private static final BigInteger ONE = BigInteger.ONE.shiftLeft(FRACTION_BITS);
    private static final AtomicReferenceArray<double[]> BY_LOG_DEGREE = new AtomicReferenceArray<>(Integer.SIZE);

    private FftRoots() {}

    static double[] forDegree(int degree) {
        int log = Integer.numberOfTrailingZeros(degree);
        double[] roots = BY_LOG_DEGREE.get(log);
        if (roots == null) {
            roots = compute(Degrees.check(degree));
            BY_LOG_DEGREE.set(log, roots);
        }
        return roots;
    }

    private static double[] compute(int degree) {
        double[] roots = new double[degree];
        Complex step = new Complex(ONE.negate(), BigInteger.ZERO);
        Complex first = new Complex(BigInteger.ZERO, ONE);
        for (int blocks = 1; blocks < degree / 2; blocks *= 2) {
            // With m blocks, the angles are pi/4m + j pi/m, for j in bit-reversed order.
            first = first.halfAngle();
            Complex root = first;
            for (int j = 0; j < blocks; j++) {
                int block = blocks == 1 ? 0 : Integer.reverse(j) >>> Integer.numberOfLeadingZeros(blocks - 1);
                roots[blocks + block] = Math.scalb(root.re.doubleValue(), -FRACTION_BITS);
                roots[degree / 2 + blocks + block] = Math.scalb(root.im.doubleValue(), -FRACTION_BITS);
                root = root.times(step);
            }
            step = step.halfAngle();
        }
        return roots;
    }

    /** A point on the upper half of the unit circle, in fixed point. */
    private record Complex(BigInteger re, BigInteger im) {
        Complex halfAngle() {
            return new Complex(
                    ONE.add(re).shiftLeft(FRACTION_BITS - 1).sqrt(),
                    ONE.subtract(re).shiftLeft(FRACTION_BITS - 1).sqrt());
        }

        Complex times(Complex other) {
            return new Complex(
                    re.multiply(other.re).subtract(im.multiply(other.im)).shiftRight(FRACTION_BITS),
                    re.multiply(other.im).add(im.multiply(other.re)).shiftRight(FRACTION_BITS));
        }
    }
}
