package org.veilsearch.peks;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * The receiver's key, which makes trapdoors.
 *
 * <pre>{@code
 * PeksPrivateKey key = PeksPrivateKey.generate(NtruParameters.N1024);
 * CompactTag tag = key.publicKey().tag(keyword);   // any sender
 * Trapdoor trapdoor = key.trapdoor(keyword);       // the receiver
 * boolean found = trapdoor.test(tag);              // the server
 * }</pre>
 */
public final class PeksPrivateKey {
    static final Format FORMAT = new Format("PKSK", 1, "PEKS private key");

    private final SecretLattice lattice;

    PeksPrivateKey(SecretLattice lattice) {
        this.lattice = lattice;
    }

    /** Draws a new key. */
    public static PeksPrivateKey generate(NtruParameters parameters) {
        return new PeksPrivateKey(SecretLattice.generate(parameters, RandomStream.fresh()));
    }

    /** Reads what {@link #encode} wrote. */
    public static PeksPrivateKey decode(SecretBytes encoded) {
        return new PeksPrivateKey(SecretLattice.decode(FORMAT, encoded));
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return lattice.encode(FORMAT);
    }

    /** The half that may be published. */
    public PeksPublicKey publicKey() {
        return new PeksPublicKey(lattice.publicLattice());
    }

    /** The keyword's trapdoor, which is the same every time, on every machine. */
    public Trapdoor trapdoor(byte[] keyword) {
        return new Trapdoor(lattice.preimage(keyword));
    }
}
