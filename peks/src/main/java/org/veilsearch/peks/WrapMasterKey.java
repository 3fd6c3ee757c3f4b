package org.veilsearch.peks;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * The key that gives out keywords' keys for {@link KeywordWrap}s. The construction is our own, and is not audited.
 *
 * <pre>{@code
 * WrapMasterKey master = WrapMasterKey.generate();
 * KeywordWrap wrap = master.publicKey().wrap(dataKey, names, context);   // any sender
 * WrapUserKey key = master.extract(name);                                // the owner, for a recipient
 * SecretBytes opened = key.open(master.publicKey(), wrap, context);      // the recipient
 * }</pre>
 *
 * A name stands for a keyword, and is 32 secret bytes, such as an HMAC of it. Whoever has a name can wrap to it.
 */
public final class WrapMasterKey {
    static final Format FORMAT = new Format("KWSK", 1, "master key of keyword wraps");

    private final WideSecretLattice lattice;

    WrapMasterKey(WideSecretLattice lattice) {
        this.lattice = lattice;
    }

    /** Draws a new key, which takes a second or two. */
    public static WrapMasterKey generate() {
        return new WrapMasterKey(WideSecretLattice.generate(RandomStream.fresh()));
    }

    /** Reads what {@link #encode} wrote. */
    public static WrapMasterKey decode(SecretBytes encoded) {
        return new WrapMasterKey(WideSecretLattice.decode(FORMAT, encoded));
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return lattice.encode(FORMAT);
    }

    /** The half that may be published. */
    public WrapPublicKey publicKey() {
        return new WrapPublicKey(lattice.publicLattice());
    }

    /** The key that opens every wrap with this name. It is the same every time, on every machine. */
    public WrapUserKey extract(SecretBytes name) {
        WrapMaker.requireSecret(name);
        return new WrapUserKey(name, lattice.preimage(name.expose()));
    }
}
