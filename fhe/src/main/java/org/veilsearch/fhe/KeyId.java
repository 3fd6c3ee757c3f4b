package org.veilsearch.fhe;

import java.nio.ByteBuffer;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;

/** The public name of a key, which its ciphertexts carry. It catches mix-ups, and authenticates nothing. */
record KeyId(long high, long low) {
    static KeyId of(SecretBytes seed) {
        ByteBuffer digest = ByteBuffer.wrap(Primitives.prf(seed, "fhe key id"));
        return new KeyId(digest.getLong(), digest.getLong());
    }

    static KeyId read(Decoder in) {
        return new KeyId(in.i64(), in.i64());
    }

    Encoder writeTo(Encoder out) {
        return out.i64(high).i64(low);
    }

    void requireSame(KeyId other) {
        if (!equals(other)) {
            throw new WrongKeyException(
                    "A ciphertext belongs to key %016x, not to key %016x; use the keys that it was encrypted for"
                            .formatted(other.high, high));
        }
    }
}
