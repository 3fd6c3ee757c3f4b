package org.veilsearch.peks;

import org.veilsearch.core.internal.codec.Format;

/** A message encrypted to an identity. */
public final class IbeCiphertext {
    private static final Format FORMAT = new Format("IBCT", 1, "IBE ciphertext");

    private final RingCiphertext pair;

    IbeCiphertext(RingCiphertext pair) {
        this.pair = pair;
    }

    /** Reads what {@link #encode} wrote. */
    public static IbeCiphertext decode(byte[] encoded) {
        return new IbeCiphertext(FORMAT.decodeWithChecksum(encoded, RingCiphertext::read));
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return pair.writeTo(FORMAT.encoder()).finishWithChecksum();
    }

    RingCiphertext pair() {
        return pair;
    }
}
