package org.veilsearch.search;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The X-set of OXT and HXT, in the clear. */
final class BloomFilter {
    private final FilterShape shape;
    private final byte[] bits;

    BloomFilter(FilterShape shape) {
        this.shape = shape;
        this.bits = new byte[shape.width() / Byte.SIZE];
    }

    static boolean hasAll(ByteBuffer bits, int[] positions) {
        return Arrays.stream(positions).allMatch(at -> (bits.get(at >>> 3) >>> (at & 7) & 1) == 1);
    }

    /** Takes the digests of cross tags. Thread-safe. */
    void addAll(byte[] digests) {
        int tags = digests.length / FilterShape.DIGEST_BYTES;
        for (int first = 0; first < tags; first += FilterShape.TAGS_AT_ONCE) {
            set(shape.positions(digests, first, Math.min(FilterShape.TAGS_AT_ONCE, tags - first)));
        }
    }

    int bit(int at) {
        return bits[at >>> 3] >>> (at & 7) & 1;
    }

    byte[] bytes() {
        return bits;
    }

    private synchronized void set(int[] positions) {
        for (int at : positions) {
            bits[at >>> 3] |= (byte) (1 << (at & 7));
        }
    }
}
