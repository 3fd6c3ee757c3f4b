package org.veilsearch.search;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import org.veilsearch.core.internal.Primitives;

/** The X-set of OXT and HXT: 20 positions for each cross tag, and one false match in a million. */
final class BloomFilter {
    static final int HASHES = 20;

    private static final double BITS_PER_TAG = HASHES / Math.log(2);
    private static final int POSITIONS_PER_DIGEST = 4;

    private final byte[] bits;

    BloomFilter(long capacity) {
        bits = new byte[(int) (widthFor(capacity) / Byte.SIZE)];
    }

    static long widthFor(long capacity) {
        long width = (long) Math.ceil(capacity * BITS_PER_TAG / Byte.SIZE) * Byte.SIZE;
        if (width > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("One index cannot hold " + capacity + " pairs; split the documents");
        }
        return width;
    }

    /** The positions of all the tags together: distinct and ascending. */
    static int[] positions(List<byte[]> tags, int width) {
        MessageDigest digest = Primitives.sha256();
        int[] positions = new int[tags.size() * HASHES];
        int filled = 0;
        for (byte[] tag : tags) {
            byte[] seed = digest.digest(tag);
            for (int round = 0; round < HASHES / POSITIONS_PER_DIGEST; round++) {
                digest.update((byte) round);
                ByteBuffer words = ByteBuffer.wrap(digest.digest(seed));
                for (int i = 0; i < POSITIONS_PER_DIGEST; i++) {
                    positions[filled++] = (int) ((words.getLong() >>> 1) % width);
                }
            }
        }
        return SortedInts.distinct(positions);
    }

    static boolean hasAll(ByteBuffer bits, int[] positions) {
        return Arrays.stream(positions).allMatch(at -> (bits.get(at >>> 3) >>> (at & 7) & 1) == 1);
    }

    /** Thread-safe. */
    void addAll(List<byte[]> tags) {
        int[] positions = positions(tags, width());
        synchronized (this) {
            for (int at : positions) {
                bits[at >>> 3] |= (byte) (1 << (at & 7));
            }
        }
    }

    int width() {
        return bits.length * Byte.SIZE;
    }

    int bit(int at) {
        return bits[at >>> 3] >>> (at & 7) & 1;
    }

    byte[] bytes() {
        return bits;
    }
}
