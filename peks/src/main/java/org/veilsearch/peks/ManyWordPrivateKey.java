package org.veilsearch.peks;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * The receiver's key for tags that each hold up to 2,048 keywords. The construction is our own, and is not audited.
 *
 * <pre>{@code
 * ManyWordPrivateKey key = ManyWordPrivateKey.generate();
 * List<ManyWordTag> tags = key.publicKey().tag(keywords);     // any sender
 * ManyWordTrapdoor trapdoor = key.trapdoor(keyword);          // the receiver
 * boolean found = tags.stream().anyMatch(trapdoor::test);     // the server
 * }</pre>
 */
public final class ManyWordPrivateKey {
    static final Format FORMAT = new Format("MWSK", 1, "many-word private key");

    private final WideSecretLattice lattice;

    ManyWordPrivateKey(WideSecretLattice lattice) {
        this.lattice = lattice;
    }

    /** Draws a new key, which takes a second or two. */
    public static ManyWordPrivateKey generate() {
        return new ManyWordPrivateKey(WideSecretLattice.generate(RandomStream.fresh()));
    }

    /** Reads what {@link #encode} wrote. */
    public static ManyWordPrivateKey decode(SecretBytes encoded) {
        return new ManyWordPrivateKey(WideSecretLattice.decode(FORMAT, encoded));
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return lattice.encode(FORMAT);
    }

    /** The half that may be published. */
    public ManyWordPublicKey publicKey() {
        return new ManyWordPublicKey(lattice.publicLattice());
    }

    /** The keyword's trapdoor, which is the same every time, on every machine. */
    public ManyWordTrapdoor trapdoor(byte[] keyword) {
        return new ManyWordTrapdoor(lattice.preimage(keyword));
    }
}
