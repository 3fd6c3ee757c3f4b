package org.veilsearch.benchmarks.baseline;

import static org.veilsearch.benchmarks.group.CurvePoint.P256;

import java.math.BigInteger;
import java.security.MessageDigest;
import org.veilsearch.benchmarks.group.Element;
import org.veilsearch.benchmarks.group.Hashes;
import org.veilsearch.benchmarks.group.PowerTable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;

/**
 * The message part of Zhang and Imai's combined scheme: a tag-KEM after Kurosawa and Desmedt, on P-256, which binds a
 * message to its keyword tag so that nobody can swap tags.
 */
public final class TagBoundCipher {
    private final BigInteger x1 = P256.randomExponent();
    private final BigInteger x2 = P256.randomExponent();
    private final BigInteger y1 = P256.randomExponent();
    private final BigInteger y2 = P256.randomExponent();
    private final PowerTable second = P256.precompute(P256.randomElement());
    private final PowerTable c = P256.precompute(P256.pow(x1).times(second.pow(x2)));
    private final PowerTable d = P256.precompute(P256.pow(y1).times(second.pow(y2)));

    public Sealed encrypt(byte[] keywordTag, byte[] message) {
        BigInteger k = P256.randomExponent();
        Element u1 = P256.pow(k).normalized();
        Element u2 = second.pow(k).normalized();
        Element shared = c.pow(k).times(d.pow(k.multiply(challenge(u1, u2)))).normalized();
        byte[] body = Hashes.padded("tag-KEM pad", shared, message);
        return new Sealed(u1, u2, body, mac(shared, keywordTag, body));
    }

    public byte[] decrypt(byte[] keywordTag, Sealed sealed) {
        BigInteger t = challenge(sealed.u1, sealed.u2);
        Element shared = sealed.u1
                .pow(x1.add(t.multiply(y1)).mod(P256.order()))
                .times(sealed.u2.pow(x2.add(t.multiply(y2)).mod(P256.order())))
                .normalized();
        if (shared.isOne() || !MessageDigest.isEqual(sealed.mac, mac(shared, keywordTag, sealed.body))) {
            throw new InvalidCiphertextException("its MAC is wrong");
        }
        return Hashes.padded("tag-KEM pad", shared, sealed.body);
    }

    private static BigInteger challenge(Element u1, Element u2) {
        return P256.hashToExponent("tag-KEM challenge", u1.encode(), u2.encode());
    }

    private static byte[] mac(Element shared, byte[] keywordTag, byte[] body) {
        byte[] key = Hashes.expand(Primitives.KEY_BYTES, "tag-KEM MAC key", shared.encode());
        return Primitives.prf(SecretBytes.copyOf(key), "tag-KEM label", keywordTag, body);
    }

    /** A ciphertext. */
    public record Sealed(Element u1, Element u2, byte[] body, byte[] mac) {}
}
