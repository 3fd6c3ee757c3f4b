package org.veilsearch.protocol.internal;

import org.veilsearch.core.internal.codec.Format;

/**
 * A document's data key for the readers of a shareable collection.
 *
 * @param capsule for the epoch's key as stored, and for a grant's key as served; or else an inbox's keyword wrap
 * @param sealedKey the data key, under the key in the capsule; empty beside a keyword wrap, which holds it itself
 */
public record SharedKey(int epoch, byte[] capsule, byte[] sealedKey) {
    private static final Format FORMAT = new Format("SHKE", 1, "document's shared key");
    private static final int MAX_SEALED_BYTES = 256;

    public static SharedKey decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(
                encoded,
                in -> new SharedKey(in.i32(1, Integer.MAX_VALUE), in.bytes(), in.raw(in.i32(0, MAX_SEALED_BYTES))));
    }

    public byte[] encode() {
        return FORMAT.encoder().i32(epoch).bytes(capsule).bytes(sealedKey).finishWithChecksum();
    }
}
