package org.veilsearch.core.internal.batch;

import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.Primitives;

/** One vector form of the batches; batch/bridge.c is the other side, and trusts the checks here. */
final class NativeBatch implements BatchKernels {
    private final int form;

    NativeBatch(int form) {
        this.form = form;
    }

    @Override
    public byte[] sha256(byte[] messages, int[] ends, byte @Nullable [] prefix) {
        require(areInOrder(ends, messages.length) && (prefix == null || prefix.length == Sha256Batch.BLOCK_BYTES));
        byte[] digests = new byte[Math.multiplyExact(ends.length, Sha256Batch.DIGEST_BYTES)];
        sha256(form, digests, messages, ends, ends.length, prefix);
        return digests;
    }

    @Override
    public void aes256(byte[] blocks, byte[] keys, int[] ends) {
        require(areInOrder(ends, blocks.length / Primitives.BLOCK_BYTES)
                && keys.length == (long) ends.length * Primitives.KEY_BYTES);
        aes256(form, blocks, keys, ends, ends.length);
    }

    private static boolean areInOrder(int[] ends, int limit) {
        int last = 0;
        for (int end : ends) {
            if (end < last) {
                return false;
            }
            last = end;
        }
        return last <= limit;
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException("The parts of a batch do not fit its arrays");
        }
    }

    static native int usableForm(int form);

    private static native void sha256(
            int form, byte[] digests, byte[] messages, int[] ends, int count, byte @Nullable [] prefix);

    private static native void aes256(int form, byte[] blocks, byte[] keys, int[] ends, int count);
}
