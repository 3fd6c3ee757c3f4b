package org.veilsearch.peks;

import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * Encrypts to any identity. A ciphertext does not show its identity. It resists chosen plaintexts only: anyone can alter
 * it, so carry a key in it and authenticate the data under that key.
 */
public final class IbePublicKey {
    private static final Format FORMAT = new Format("IBPK", 1, "IBE public key");

    private final PublicLattice lattice;

    IbePublicKey(PublicLattice lattice) {
        this.lattice = lattice;
    }

    /** Reads what {@link #encode} wrote. */
    public static IbePublicKey decode(byte[] encoded) {
        return new IbePublicKey(FORMAT.decodeWithChecksum(encoded, PublicLattice::read));
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return lattice.writeTo(FORMAT.encoder()).finishWithChecksum();
    }

    /** The parameter set. */
    public NtruParameters parameters() {
        return lattice.parameters();
    }

    /** The length of every message: N/8 bytes. */
    public int messageBytes() {
        return parameters().degree() / 8;
    }

    /** Encrypts exactly {@link #messageBytes} bytes, so that only this identity's key opens them. */
    public IbeCiphertext encrypt(byte[] identity, byte[] message) {
        if (message.length != messageBytes()) {
            throw new IllegalArgumentException("A message has " + messageBytes() + " bytes, not " + message.length);
        }
        return new IbeCiphertext(
                lattice.encryptZero(identity, RandomStream.fresh()).plusMessage(message));
    }
}
