package org.veilsearch.core.internal.ring;

import java.nio.DoubleBuffer;

/**
 * The roots of {@link FftRoots} as ngs_fft.h reads them. A radix-8 step at node k of the tree uses roots k, 2k, 4k and
 * 4k + 2, and i times the last three. For each 8 nodes, the table has the 8 cosines and the 8 tangents of each of those
 * four roots. No root is imaginary, so every tangent is finite.
 */
final class NgsRoots {
    private static final int RADIX = 8;
    private static final int NODES = 2 * RADIX * RADIX;
    private static final int ROOTS_PER_NODE = 4;

    static final DoubleBuffer TABLE = compute();

    private NgsRoots() {}

    private static DoubleBuffer compute() {
        double[] roots = FftRoots.forDegree(NgsKeyTable.DEGREE);
        DoubleBuffer table =
                DirectMemory.allocate(NODES * ROOTS_PER_NODE * 2 * Double.BYTES).asDoubleBuffer();
        for (int node = 1; node < NODES; node++) {
            int[] used = {node, 2 * node, 4 * node, 4 * node + 2};
            for (int which = 0; which < ROOTS_PER_NODE; which++) {
                int at = (node / RADIX * ROOTS_PER_NODE + which) * 2 * RADIX + node % RADIX;
                double cosine = roots[used[which]];
                table.put(at, cosine).put(at + RADIX, roots[roots.length / 2 + used[which]] / cosine);
            }
        }
        return table;
    }
}
