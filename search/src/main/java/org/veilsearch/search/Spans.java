package org.veilsearch.search;

import org.veilsearch.core.internal.Primitives;

/** Whether vectors of 128 bits are sums of others, by Gaussian elimination in which no branch or address follows a bit. */
final class Spans {
    private static final int VECTOR = Primitives.BLOCK_BYTES;

    private Spans() {}

    /** All ones unless the word is zero. */
    static long whereSet(long word) {
        return (word | -word) >> 63;
    }

    /**
     * Zero exactly if each target is the XOR of some of its own generators. Each target has equally many, which may
     * repeat.
     */
    static long outside(byte[] generators, byte[] targets) {
        int count = targets.length / VECTOR;
        int rank = generators.length / targets.length;
        // A row holds one vector of every problem, so that the JIT can work on several problems in one instruction.
        long[][] low = new long[rank + 1][count];
        long[][] high = new long[rank + 1][count];
        for (int row = 0; row < rank; row++) {
            gather(generators, row * VECTOR, rank * VECTOR, low[row], high[row]);
        }
        gather(targets, 0, VECTOR, low[rank], high[rank]);
        long[] pivotLow = new long[count];
        long[] pivotHigh = new long[count];
        long[] hasPivot = new long[count];
        for (int row = 0; row < rank; row++) {
            findLowestBits(low[row], high[row], pivotLow, pivotHigh);
            for (int later = row + 1; later <= rank; later++) {
                findOverlaps(low[later], high[later], pivotLow, pivotHigh, hasPivot);
                xorWhere(hasPivot, low[row], low[later]);
                xorWhere(hasPivot, high[row], high[later]);
            }
        }
        long left = 0;
        for (int i = 0; i < count; i++) {
            left |= low[rank][i] | high[rank][i];
        }
        return left;
    }

    private static void gather(byte[] vectors, int first, int stride, long[] low, long[] high) {
        for (int i = 0; i < low.length; i++) {
            low[i] = Blocks.word(vectors, first + i * stride);
            high[i] = Blocks.word(vectors, first + i * stride + Long.BYTES);
        }
    }

    private static void findLowestBits(long[] low, long[] high, long[] bitLow, long[] bitHigh) {
        for (int i = 0; i < low.length; i++) {
            bitLow[i] = low[i] & -low[i];
            bitHigh[i] = high[i] & -high[i] & ~whereSet(low[i]);
        }
    }

    private static void findOverlaps(long[] low, long[] high, long[] bitLow, long[] bitHigh, long[] masks) {
        for (int i = 0; i < masks.length; i++) {
            masks[i] = whereSet((low[i] & bitLow[i]) | (high[i] & bitHigh[i]));
        }
    }

    private static void xorWhere(long[] masks, long[] source, long[] target) {
        for (int i = 0; i < masks.length; i++) {
            target[i] ^= source[i] & masks[i];
        }
    }
}
