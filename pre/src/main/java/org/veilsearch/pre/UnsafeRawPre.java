package org.veilsearch.pre;

import org.veilsearch.core.internal.random.RandomStream;

/**
 * The paper's algorithms on bare polynomials, <b>for research only</b>. In the EES sets anyone can test a guess at the
 * message. Nothing counts hops, and a wrong key or too much noise gives a wrong message and no error. To protect data,
 * use {@link PrePublicKey#encapsulate}.
 *
 * <p>A message has coefficients from -1 to 1 in the EES sets, and 0 or 1 in the others. A ciphertext has them in [0, q).
 */
public final class UnsafeRawPre {
    private UnsafeRawPre() {}

    /** A uniform message of full length. */
    public static long[] randomMessage(PreParameters parameters) {
        return Scheme.of(parameters).messages.draw(RandomStream.ofThisThread());
    }

    /** The paper's Enc. */
    public static long[] encrypt(PrePublicKey key, long[] message) {
        return key.scheme.encrypt(
                key.factor, checked(key.scheme, message, key.scheme.smallestDigit(), 1), RandomStream.ofThisThread());
    }

    /** The paper's ReEnc, which adds noise. */
    public static long[] reEncrypt(ReEncryptionKey key, long[] ciphertext) {
        return key.scheme.reEncrypt(key.factor, checked(key.scheme, ciphertext), RandomStream.ofThisThread());
    }

    /** The paper's Dec. */
    public static long[] decrypt(PrePrivateKey key, long[] ciphertext) {
        return key.scheme.decrypt(key.factor, checked(key.scheme, ciphertext));
    }

    private static long[] checked(Scheme scheme, long[] ciphertext) {
        return checked(scheme, ciphertext, 0, scheme.ring.modulus - 1);
    }

    private static long[] checked(Scheme scheme, long[] polynomial, long least, long most) {
        long outside = 0;
        for (long coefficient : polynomial) {
            outside |= (coefficient - least) | (most - coefficient);
        }
        if (outside < 0 || polynomial.length != scheme.ring.degree) {
            throw new IllegalArgumentException("The set %s takes %s coefficients from %s to %s here"
                    .formatted(scheme.set, scheme.ring.degree, least, most));
        }
        return polynomial;
    }
}
