package org.veilsearch.benchmarks.baseline;

import java.util.Arrays;

/** Adds rows of numbers below 4096. A row is packed four to a word, and eight rows are added in one pass. */
final class RowSum {
    private static final int LANES = 4;
    private static final int LANE_BITS = 16;
    private static final int BATCH = 8;
    private static final long EVEN_LANES = 0x0000ffff0000ffffL;

    private final long[][] waiting = new long[BATCH][];
    private final long[] even;
    private final long[] odd;
    private int count;

    /** The width is a multiple of four. */
    RowSum(int width) {
        even = new long[width / LANES];
        odd = new long[width / LANES];
    }

    static long[] pack(int[] row) {
        long[] words = new long[row.length / LANES];
        for (int i = 0; i < row.length; i++) {
            words[i / LANES] |= (long) row[i] << (i % LANES * LANE_BITS);
        }
        return words;
    }

    void add(long[] row) {
        waiting[count++] = row;
        if (count == BATCH) {
            flush();
        }
    }

    /** The sums, not reduced. */
    int[] finish() {
        Arrays.fill(waiting, count, BATCH, new long[even.length]);
        flush();
        int[] sums = new int[LANES * even.length];
        for (int i = 0; i < even.length; i++) {
            sums[LANES * i] = (int) even[i];
            sums[LANES * i + 1] = (int) odd[i];
            sums[LANES * i + 2] = (int) (even[i] >>> Integer.SIZE);
            sums[LANES * i + 3] = (int) (odd[i] >>> Integer.SIZE);
        }
        return sums;
    }

    private void flush() {
        long[] a = waiting[0], b = waiting[1], c = waiting[2], d = waiting[3];
        long[] e = waiting[4], f = waiting[5], g = waiting[6], h = waiting[7];
        for (int i = 0; i < even.length; i++) {
            long sum = a[i] + b[i] + c[i] + d[i] + e[i] + f[i] + g[i] + h[i];
            even[i] += sum & EVEN_LANES;
            odd[i] += (sum >>> LANE_BITS) & EVEN_LANES;
        }
        count = 0;
    }
}
