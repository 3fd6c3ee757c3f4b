package org.veilsearch.peks;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/** The authority's key in NTRU identity-based encryption, from which each identity's key is extracted. */
public final class IbeMasterKey {
    static final Format FORMAT = new Format("IBMK", 1, "IBE master key");

    private final SecretLattice lattice;

    IbeMasterKey(SecretLattice lattice) {
        this.lattice = lattice;
    }

    /** Draws a new key. */
    public static IbeMasterKey generate(NtruParameters parameters) {
        return new IbeMasterKey(SecretLattice.generate(parameters, RandomStream.fresh()));
    }

    /** Reads what {@link #encode} wrote. */
    public static IbeMasterKey decode(SecretBytes encoded) {
        return new IbeMasterKey(SecretLattice.decode(FORMAT, encoded));
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return lattice.encode(FORMAT);
    }

    /** The half that may be published. */
    public IbePublicKey publicKey() {
        return new IbePublicKey(lattice.publicLattice());
    }

    /** The identity's key, which is the same every time, on every machine. */
    public IbeUserKey extract(byte[] identity) {
        return new IbeUserKey(lattice.preimage(identity));
    }
}
