package org.veilsearch.peks;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.codec.Format;

/** Decrypts what was encrypted to one identity. */
public final class IbeUserKey {
    private static final Format FORMAT = new Format("IBUK", 1, "IBE user key");

    private final Preimage preimage;

    IbeUserKey(Preimage preimage) {
        this.preimage = preimage;
    }

    /** Reads what {@link #encode} wrote. */
    public static IbeUserKey decode(SecretBytes encoded) {
        return new IbeUserKey(FORMAT.decodeWithChecksum(encoded.expose(), Preimage::read));
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return preimage.writeTo(FORMAT.encoder()).finishSecret();
    }

    /**
     * Returns the message.
     *
     * @throws WrongKeyException if it was encrypted to another identity or authority. This finds mistakes, not attacks.
     */
    public byte[] decrypt(IbeCiphertext ciphertext) {
        int[] phases = preimage.phases(ciphertext.pair());
        int q = preimage.parameters().modulus();
        long noise = 0;
        for (int phase : phases) {
            noise += q / 4 - Math.abs(q / 4 - Math.abs(phase));
        }
        // The mean is below q/60 with the right key, and q/8 with any other.
        if (noise > (long) phases.length * (q / 16)) {
            throw new WrongKeyException("The ciphertext is for another identity or authority; use that one's key");
        }
        return ciphertext.pair().messageOf(phases);
    }
}
