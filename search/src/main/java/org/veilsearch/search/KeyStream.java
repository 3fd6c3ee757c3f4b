package org.veilsearch.search;

import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.veilsearch.core.internal.Primitives;

/** AES-256 in counter mode under one key after another, without the cost of finding a cipher each time. */
final class KeyStream {
    private static final byte[] ZERO_COUNTER = new byte[Primitives.BLOCK_BYTES];

    private final Cipher cipher = Primitives.call(() -> Cipher.getInstance("AES/CTR/NoPadding"));

    KeyStream start(byte[] key) {
        return start(key, ZERO_COUNTER);
    }

    KeyStream start(byte[] key, byte[] counter) {
        return Primitives.call(() -> {
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(counter));
            return this;
        });
    }

    byte[] next(int length) {
        return mask(new byte[length]);
    }

    /** The bytes, XORed with the next of the stream. */
    byte[] mask(byte[] bytes) {
        byte[] masked = new byte[bytes.length];
        Primitives.apply(cipher, bytes, bytes.length, masked);
        return masked;
    }
}
