package org.veilsearch.core.internal.ring;

import static org.veilsearch.core.internal.ring.NgsKeyTable.DEGREE;

import java.nio.DoubleBuffer;

/**
 * The values of x^u at the transform's points, as two factors that ngs_blocks.h multiplies. With z the first 2N-th root
 * of unity, point p is z^(1 + 4 r), where r is p with its nine bits reversed.
 *
 * <p>The table starts with every power of z, each a real and an imaginary part. Then, for each u modulo 64, it has the
 * factors that the middle three bits of p give: 8 real parts, and 8 imaginary ones.
 */
final class NgsPowers {
    private static final int RADIX = 8;

    static final DoubleBuffer TABLE = compute();

    private NgsPowers() {}

    private static DoubleBuffer compute() {
        DoubleBuffer table = DirectMemory.allocate((4 * DEGREE + 2 * RADIX * RADIX * RADIX) * Double.BYTES)
                .asDoubleBuffer();
        for (int exponent = 0; exponent < 2 * DEGREE; exponent++) {
            table.put(cosine(exponent)).put(cosine(exponent - DEGREE / 2));
        }
        for (int u = 0; u < RADIX * RADIX; u++) {
            for (int turn : new int[] {0, DEGREE / 2}) {
                for (int row = 0; row < RADIX; row++) {
                    table.put(cosine(4 * RADIX * u * (Integer.reverse(row) >>> (Integer.SIZE - 3)) - turn));
                }
            }
        }
        return table.clear();
    }

    /** The real part of a power of z. */
    private static double cosine(int exponent) {
        return StrictMath.cos(Math.PI * Math.IEEEremainder(exponent, 2 * DEGREE) / DEGREE);
    }
}
