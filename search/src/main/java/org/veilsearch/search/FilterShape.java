package org.veilsearch.search;

import java.nio.ByteBuffer;
import org.veilsearch.core.internal.batch.Sha256Batch;
import org.veilsearch.core.internal.curve.P256;

/** Where the cross tags lie in a Bloom filter of so many bits. A tag's positions follow from its digest. */
record FilterShape(FalseMatchRate rate, int width) {
    static final int DIGEST_BYTES = Sha256Batch.DIGEST_BYTES;

    /** The work on this many tags stays in the processor's cache. */
    static final int TAGS_AT_ONCE = 256;

    private static final int POSITIONS_PER_ROUND = DIGEST_BYTES / Long.BYTES;
    private static final int ROUND_BYTES = 1 + DIGEST_BYTES;

    /** A full filter has half of its bits set. */
    static FilterShape holding(long capacity, FalseMatchRate rate) {
        long width = (long) Math.ceil(capacity * (rate.hashes() / StrictMath.log(2)) / Byte.SIZE) * Byte.SIZE;
        if (width > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("One index cannot hold " + capacity + " pairs; split the documents");
        }
        return new FilterShape(rate, (int) width);
    }

    static byte[] digests(byte[] crossTags) {
        return Sha256Batch.digests(crossTags, P256.POINT_BYTES);
    }

    int hashes() {
        return rate.hashes();
    }

    /** The positions of each of these tags in turn, which may repeat. */
    int[] positions(byte[] digests, int firstTag, int tags) {
        int hashes = hashes();
        int rounds = (hashes + POSITIONS_PER_ROUND - 1) / POSITIONS_PER_ROUND;
        byte[] messages = new byte[Math.multiplyExact(tags, rounds * ROUND_BYTES)];
        for (int tag = 0, at = 0; tag < tags; tag++) {
            for (int round = 0; round < rounds; round++, at += ROUND_BYTES) {
                messages[at] = (byte) round;
                Blocks.copy(digests, (firstTag + tag) * DIGEST_BYTES, messages, at + 1, DIGEST_BYTES);
            }
        }
        ByteBuffer words = ByteBuffer.wrap(Sha256Batch.digests(messages, ROUND_BYTES));
        long reciprocal = Long.divideUnsigned(-1, width);
        int[] positions = new int[tags * hashes];
        for (int tag = 0; tag < tags; tag++) {
            for (int i = 0; i < hashes; i++) {
                long word = words.getLong(tag * rounds * DIGEST_BYTES + i * Long.BYTES) >>> 1;
                positions[tag * hashes + i] = remainder(word, reciprocal);
            }
        }
        return positions;
    }

    /** Barrett's reduction, whose quotient is at most 1 too small. A division would take a time that follows the word. */
    private int remainder(long word, long reciprocal) {
        long quotient = Math.multiplyHigh(word, reciprocal) + (word & (reciprocal >> 63));
        long less = word - quotient * width - width;
        return (int) (less + (width & (less >> 63)));
    }
}
