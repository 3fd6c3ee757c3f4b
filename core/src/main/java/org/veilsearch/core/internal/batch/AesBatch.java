package org.veilsearch.core.internal.batch;

import java.nio.ByteBuffer;
import org.veilsearch.core.internal.Primitives;

/**
 * AES-256 under many keys, where the JDK would spend most of its time on key schedules. The keys lie end to end. Key i
 * has the blocks up to the block {@code ends[i]}, where those of the next key start.
 */
public final class AesBatch {
    private AesBatch() {}

    /** Encrypts each block apart, in place: a keyed permutation, for inputs that never repeat. */
    public static void encrypt(byte[] blocks, byte[] keys, int... ends) {
        BatchKernels.ACTIVE.aes256(blocks, keys, ends);
    }

    /** Each key's stream in counter mode, from the same first counter. */
    public static byte[] streams(byte[] keys, byte[] counter, int... ends) {
        long firstHigh = ByteBuffer.wrap(counter).getLong(0);
        long firstLow = ByteBuffer.wrap(counter).getLong(Long.BYTES);
        int total = ends.length == 0 ? 0 : ends[ends.length - 1];
        ByteBuffer blocks = ByteBuffer.allocate(Math.multiplyExact(total, Primitives.BLOCK_BYTES));
        int block = 0;
        for (int end : ends) {
            long high = firstHigh;
            for (long low = firstLow; block < end; block++) {
                blocks.putLong(block * Primitives.BLOCK_BYTES, high);
                blocks.putLong(block * Primitives.BLOCK_BYTES + Long.BYTES, low);
                if (++low == 0) {
                    high++;
                }
            }
        }
        encrypt(blocks.array(), keys, ends);
        return blocks.array();
    }
}
