package org.veilsearch.sdk.internal.document;

import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;

/**
 * The SHA-256 of a document's sealed text and sealed original, which its record holds. Whoever else knows the data key
 * then cannot put another text or original beside the record.
 */
public record Seals(byte[] text, byte[] original) {
    private static final int HASH_BYTES = 32;

    static final int BYTES = 2 * HASH_BYTES;

    static Seals read(Decoder in) {
        return new Seals(in.raw(HASH_BYTES), in.raw(HASH_BYTES));
    }

    Encoder writeTo(Encoder out) {
        return out.raw(text).raw(original);
    }
}
