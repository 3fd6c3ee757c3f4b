package org.veilsearch.benchmarks.baseline;

import static org.veilsearch.benchmarks.group.CurvePoint.P256;

import java.math.BigInteger;
import org.veilsearch.benchmarks.group.Element;
import org.veilsearch.benchmarks.group.Hashes;
import org.veilsearch.benchmarks.group.PowerTable;
import org.veilsearch.core.internal.codec.Encoder;

/** Encrypt-with-hash (Bellare, Boldyreva and O'Neill, 2007) on hashed ElGamal in P-256, under one fresh key pair. */
public final class ElGamalEse {
    private static final String PAD = "ElGamal ESE pad";

    private final BigInteger secret = P256.randomExponent();
    private final PowerTable publicKey = P256.precompute(P256.pow(secret));
    private final byte[] encodedKey = publicKey.base().encode();

    public Ciphertext encrypt(byte[] message) {
        BigInteger r = coins(message);
        return new Ciphertext(P256.pow(r).normalized(), Hashes.padded(PAD, publicKey.pow(r), message));
    }

    public byte[] decrypt(Ciphertext ciphertext) {
        byte[] message = Hashes.padded(PAD, ciphertext.point.pow(secret), ciphertext.body);
        if (!P256.pow(coins(message)).sameAs(ciphertext.point)) {
            throw new InvalidCiphertextException("its message does not give it");
        }
        return message;
    }

    public int publicKeyBytes() {
        return encodedKey.length;
    }

    private BigInteger coins(byte[] message) {
        return P256.hashToExponent("ElGamal ESE coins", encodedKey, message);
    }

    /** Its encoding is what a server looks up. */
    public record Ciphertext(Element point, byte[] body) {
        public byte[] encode() {
            return new Encoder().raw(point.encode()).raw(body).finish();
        }
    }
}
