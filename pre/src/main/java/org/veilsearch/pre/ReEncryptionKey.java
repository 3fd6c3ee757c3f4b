package org.veilsearch.pre;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * The proxy's key, which turns one user's capsules into another's. Keep it from both users: with either's private key it
 * gives the other's. It never expires, so ending a delegation takes new user keys.
 */
public final class ReEncryptionKey {
    private static final Format FORMAT = new Format("RERK", 1, "re-encryption key");

    final Scheme scheme;
    final Ring.Factor factor;
    private final long from;
    private final long to;
    private final long[] element;

    ReEncryptionKey(Scheme scheme, long from, long to, long[] element) {
        this.scheme = scheme;
        this.from = from;
        this.to = to;
        this.element = element;
        this.factor = scheme.ring.factor(element);
    }

    /** Reads what {@link #encode} wrote. */
    public static ReEncryptionKey decode(SecretBytes encoded) {
        return FORMAT.decodeWithChecksum(encoded.expose(), in -> {
            Scheme scheme = Scheme.read(in);
            return new ReEncryptionKey(scheme, in.i64(), in.i64(), scheme.readInvertible(in));
        });
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        Encoder out = scheme.set.writeTo(FORMAT.encoder()).i64(from).i64(to);
        return scheme.ring.write(out, element).finishSecret();
    }

    /** Whether it claims to take this key's capsules. */
    public boolean isFrom(PrePublicKey key) {
        return scheme.set == key.scheme.set && from == key.id;
    }

    /** The key for the other direction, which any proxy can work out. */
    public ReEncryptionKey inverse() {
        return new ReEncryptionKey(
                scheme, to, from, scheme.ring.inverse(element).orElseThrow());
    }

    /**
     * The same key in a capsule for the delegatee.
     *
     * @throws org.veilsearch.core.WrongKeyException if the capsule is not the delegator's
     * @throws org.veilsearch.core.VeilsearchException if it has reached {@link PreParameters#hopLimit}
     */
    public Capsule reEncrypt(Capsule capsule) {
        return reEncrypt(capsule, RandomStream.ofThisThread());
    }

    Capsule reEncrypt(Capsule capsule, RandomStream random) {
        capsule.requireAddressee(scheme, from);
        return capsule.afterHop(to, ciphertext -> scheme.reEncrypt(factor, ciphertext, random));
    }
}
