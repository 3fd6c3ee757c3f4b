package org.veilsearch.sdk.internal.keys;

import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.Ids;

/**
 * The public part of a collection's current keys.
 *
 * @param sendingKey to what an inbox's senders wrap data keys; otherwise empty
 */
public record Epoch(String collectionId, int number, byte[] sendingKey) {
    private static final Format FORMAT = new Format("EPCH", 1, "collection's epoch");

    public static Epoch verify(byte[] signed, String collectionId, Verifier owner) {
        return owner.open(FORMAT, signed, in -> {
            in.require(Ids.read(in).equals(collectionId), "it belongs to another collection");
            return new Epoch(collectionId, in.i32(1, Integer.MAX_VALUE), in.bytes());
        });
    }

    public byte[] sign(Signer owner) {
        return owner.sign(
                FORMAT, out -> Ids.write(out, collectionId).i32(number).bytes(sendingKey));
    }
}
