package org.veilsearch.pre;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * A user's key, which opens capsules.
 *
 * <pre>{@code
 * PrePrivateKey ann = PrePrivateKey.generate(PreParameters.N1024);
 * PrePrivateKey bob = PrePrivateKey.generate(PreParameters.N1024);
 * Encapsulation sent = ann.publicKey().encapsulate();                   // any sender
 * Capsule forBob = ann.reEncryptionKeyTo(bob).reEncrypt(sent.capsule()); // the proxy
 * SecretBytes key = bob.open(forBob);                                   // equals sent.key()
 * }</pre>
 */
public final class PrePrivateKey {
    private static final Format FORMAT = new Format("RESK", 1, "re-encryption private key");

    final Scheme scheme;
    final long[] secret;
    final Ring.Factor factor;
    private final PrePublicKey publicKey;

    private PrePrivateKey(Scheme scheme, long[] secret, long[] open) {
        this.scheme = scheme;
        this.secret = secret;
        this.factor = scheme.ring.factor(secret);
        this.publicKey = new PrePublicKey(scheme, open);
    }

    /** Draws a new key. */
    public static PrePrivateKey generate(PreParameters parameters) {
        return generate(parameters, RandomStream.fresh());
    }

    static PrePrivateKey generate(PreParameters parameters, RandomStream random) {
        Scheme scheme = Scheme.of(parameters);
        long[] secret = scheme.drawSecret(random);
        return new PrePrivateKey(scheme, secret, scheme.drawPublic(secret, random));
    }

    /** Reads what {@link #encode} wrote. */
    public static PrePrivateKey decode(SecretBytes encoded) {
        return FORMAT.decodeWithChecksum(encoded.expose(), in -> {
            Scheme scheme = Scheme.read(in);
            return new PrePrivateKey(scheme, scheme.readInvertible(in), scheme.ring.read(in));
        });
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        Encoder out = scheme.ring.write(scheme.set.writeTo(FORMAT.encoder()), secret);
        return scheme.ring.write(out, publicKey.element).finishSecret();
    }

    /** The half that may be published. */
    public PrePublicKey publicKey() {
        return publicKey;
    }

    /**
     * The 32-byte key in a capsule. Do not let an outsider learn whether a capsule of their making opened.
     *
     * @throws org.veilsearch.core.WrongKeyException if the capsule is for another key
     * @throws org.veilsearch.core.DamagedDataException if it does not decrypt to what was encrypted
     */
    public SecretBytes open(Capsule capsule) {
        capsule.requireAddressee(scheme, publicKey.id);
        return capsule.keyOf(scheme.decrypt(factor, capsule.ciphertext));
    }

    /** For someone who holds both keys. Two people use {@link Delegation}, which shows neither the other's. */
    public ReEncryptionKey reEncryptionKeyTo(PrePrivateKey delegatee) {
        scheme.set.requireSameAs(delegatee.scheme.set);
        return new ReEncryptionKey(
                scheme, publicKey.id, delegatee.publicKey.id, scheme.quotient(secret, delegatee.secret));
    }
}
