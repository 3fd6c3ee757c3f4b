package org.veilsearch.core.internal.random;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/**
 * A narrow discrete Gaussian around any centre, by rejection from a half-Gaussian, as Falcon samples it. The acceptance
 * rate depends on neither the centre nor the width.
 *
 * <p>PEKS trapdoors are drawn with it, and a keyword must keep its trapdoor forever. Changing an operation, a constant
 * or the bytes taken from the stream changes the format of every PEKS key.
 */
public final class CentredGaussian {
    public static final double MAX_WIDTH = 1.8205;

    private static final double BASE_EXPONENT = 1 / (2 * MAX_WIDTH * MAX_WIDTH);
    private static final double LN_2 = 0x1.62e42fefa39efp-1;
    private static final double LOG2_E = 0x1.71547652b82fep0;
    private static final int LIMB_BITS = 36;
    private static final long LIMB_MASK = (1L << LIMB_BITS) - 1;

    /** The half-Gaussian's tail to 72 bits: a high limb, then a low one, for each entry. */
    private static final long[] TAIL = limbs(GaussianTail.table(new BigDecimal("1.8205"), 1, 2 * LIMB_BITS));

    /** 1/16! down to 1/0!. The first term left out is below 2^-57 on [0, ln 2]. */
    private static final double[] TAYLOR = inverseFactorials(16);

    private CentredGaussian() {}

    /** Draws one value. The width lies from {@code minWidth} to {@link #MAX_WIDTH}. */
    public static int sample(RandomStream random, double centre, double width, double minWidth) {
        double floor = Math.floor(centre);
        double fraction = centre - floor;
        double exponent = 1 / (2 * width * width);
        double factor = minWidth / width;
        while (true) {
            long first = random.nextLong();
            long second = random.nextLong();
            int y = halfGaussian(first & LIMB_MASK, second & LIMB_MASK);
            int bit = (int) (first >>> 63);
            int z = bit + (2 * bit - 1) * y;
            double distance = z - fraction;
            if (accepts(random, distance * distance * exponent - y * y * BASE_EXPONENT, factor)) {
                return z + (int) floor;
            }
        }
    }

    private static int halfGaussian(long high, long low) {
        long y = 0;
        for (int i = 0; i < TAIL.length; i += 2) {
            long borrow = (low - TAIL[i + 1]) >>> 63;
            y += (high - TAIL[i] - borrow) >>> 63;
        }
        return (int) y;
    }

    /** True with probability factor exp(-x). */
    private static boolean accepts(RandomStream random, double x, double factor) {
        int halvings = (int) (x * LOG2_E);
        double probability = factor * expOfNegative(x - halvings * LN_2);
        // A shift by 63 or more leaves zero.
        long threshold = (long) (probability * 0x1p62) >>> ((halvings | (63 - halvings) >> 31) & 63);
        return random.nextLong() >>> 2 < threshold;
    }

    static double expOfNegative(double x) {
        double sum = 0;
        for (double coefficient : TAYLOR) {
            sum = coefficient - x * sum;
        }
        return sum;
    }

    private static long[] limbs(List<BigInteger> entries) {
        long[] limbs = new long[2 * entries.size()];
        for (int i = 0; i < entries.size(); i++) {
            limbs[2 * i] = entries.get(i).shiftRight(LIMB_BITS).longValueExact();
            limbs[2 * i + 1] = entries.get(i).longValue() & LIMB_MASK;
        }
        return limbs;
    }

    private static double[] inverseFactorials(int degree) {
        double[] coefficients = new double[degree + 1];
        double factorial = 1;
        for (int k = 0; k <= degree; k++) {
            coefficients[degree - k] = 1 / factorial;
            factorial *= k + 1;
        }
        return coefficients;
    }
}
