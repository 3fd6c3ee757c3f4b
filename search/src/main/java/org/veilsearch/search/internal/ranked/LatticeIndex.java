package org.veilsearch.search.internal.ranked;

import java.nio.ByteBuffer;
import org.veilsearch.core.internal.codec.Format;

/**
 * An index or a sum of the ring-LWE back end. Every chunk of counters has a body of 32-bit words, and all share one mask
 * of 40-bit words. Sums wrap.
 */
record LatticeIndex(long[] mask, int[] bodies) {
    static final int WORDS = (1 + Lattice.CHUNKS) * Lattice.DEGREE;

    private static final Format FORMAT = new Format("RLIX", 1, "ranked index");

    static LatticeIndex zero() {
        return new LatticeIndex(new long[Lattice.DEGREE], new int[Lattice.CHUNKS * Lattice.DEGREE]);
    }

    static LatticeIndex decode(byte[] encoded) {
        return FORMAT.decode(encoded, in -> {
            LatticeIndex index = zero();
            int[] high = new int[Lattice.DEGREE];
            in.view((long) Integer.BYTES * high.length).asIntBuffer().get(high);
            byte[] low = in.raw(Lattice.DEGREE);
            for (int i = 0; i < high.length; i++) {
                index.mask[i] = (long) high[i] << Byte.SIZE | (low[i] & 0xff);
            }
            in.view((long) Integer.BYTES * index.bodies.length).asIntBuffer().get(index.bodies);
            return index;
        });
    }

    /** Fills in what a query is multiplied with: the mask, rounded to 32 bits, and then the bodies. */
    static int[] decodeWords(byte[] encoded, int[] words) {
        return FORMAT.decode(encoded, in -> {
            in.view((long) Integer.BYTES * Lattice.DEGREE).asIntBuffer().get(words, 0, Lattice.DEGREE);
            byte[] low = in.raw(Lattice.DEGREE);
            for (int i = 0; i < low.length; i++) {
                words[i] += low[i] >>> 31;
            }
            int bodies = WORDS - Lattice.DEGREE;
            in.view((long) Integer.BYTES * bodies).asIntBuffer().get(words, Lattice.DEGREE, bodies);
            return words;
        });
    }

    byte[] encode() {
        ByteBuffer out = ByteBuffer.allocate(Format.HEADER_BYTES + 5 * mask.length + Integer.BYTES * bodies.length)
                .put(FORMAT.header());
        for (long word : mask) {
            out.putInt((int) (word >>> Byte.SIZE));
        }
        for (long word : mask) {
            out.put((byte) word);
        }
        out.asIntBuffer().put(bodies);
        return out.array();
    }

    /** Changes this one. The sign is 1 or -1. */
    void add(LatticeIndex other, int sign) {
        for (int i = 0; i < mask.length; i++) {
            mask[i] += sign * other.mask[i];
        }
        for (int i = 0; i < bodies.length; i++) {
            bodies[i] += sign * other.bodies[i];
        }
    }
}
