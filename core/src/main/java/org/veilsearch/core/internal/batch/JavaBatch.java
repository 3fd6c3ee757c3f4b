package org.veilsearch.core.internal.batch;

import java.security.MessageDigest;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.Primitives;

/** The batches on the JDK, one input after another. */
final class JavaBatch implements BatchKernels {
    @Override
    public byte[] sha256(byte[] messages, int[] ends, byte @Nullable [] prefix) {
        MessageDigest digest = Primitives.sha256();
        byte[] digests = new byte[Math.multiplyExact(ends.length, Sha256Batch.DIGEST_BYTES)];
        return Primitives.call(() -> {
            for (int i = 0, start = 0; i < ends.length; start = ends[i++]) {
                if (prefix != null) {
                    digest.update(prefix);
                }
                digest.update(messages, start, ends[i] - start);
                digest.digest(digests, i * Sha256Batch.DIGEST_BYTES, Sha256Batch.DIGEST_BYTES);
            }
            return digests;
        });
    }

    @Override
    @SuppressWarnings("InsecureCryptoUsage")
    public void aes256(byte[] blocks, byte[] keys, int[] ends) {
        Primitives.call(() -> {
            Cipher cipher = Cipher.getInstance("AES/ECB/NoPadding");
            for (int i = 0, start = 0; i < ends.length; start = ends[i++] * Primitives.BLOCK_BYTES) {
                cipher.init(
                        Cipher.ENCRYPT_MODE,
                        new SecretKeySpec(keys, i * Primitives.KEY_BYTES, Primitives.KEY_BYTES, "AES"));
                cipher.update(blocks, start, ends[i] * Primitives.BLOCK_BYTES - start, blocks, start);
            }
            return blocks;
        });
    }
}
