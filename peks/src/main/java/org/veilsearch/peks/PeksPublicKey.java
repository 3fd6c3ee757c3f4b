package org.veilsearch.peks;

import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/** The senders' key, which makes tags. Whoever also holds a trapdoor can find its keyword by tagging guesses. */
public final class PeksPublicKey {
    private static final Format FORMAT = new Format("PKPK", 1, "PEKS public key");

    private final PublicLattice lattice;

    PeksPublicKey(PublicLattice lattice) {
        this.lattice = lattice;
    }

    /** Reads what {@link #encode} wrote. */
    public static PeksPublicKey decode(byte[] encoded) {
        return new PeksPublicKey(FORMAT.decodeWithChecksum(encoded, PublicLattice::read));
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return lattice.writeTo(FORMAT.encoder()).finishWithChecksum();
    }

    /** The parameter set. */
    public NtruParameters parameters() {
        return lattice.parameters();
    }

    /** A fresh tag in the compact form, which is half the size of the paper's and can be scanned in bulk. */
    public CompactTag tag(byte[] keyword) {
        return CompactTag.of(lattice.encryptZero(keyword, RandomStream.fresh()));
    }

    /** A fresh tag as the paper defines it. */
    public PaperTag paperTag(byte[] keyword) {
        RandomStream random = RandomStream.fresh();
        return PaperTag.of(
                lattice.encryptZero(keyword, random),
                random.nextBytes(parameters().degree() / 8));
    }
}
