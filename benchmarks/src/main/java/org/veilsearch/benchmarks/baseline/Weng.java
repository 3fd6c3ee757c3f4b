package org.veilsearch.benchmarks.baseline;

import static org.veilsearch.benchmarks.group.CurvePoint.P256;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.veilsearch.benchmarks.group.Element;
import org.veilsearch.benchmarks.group.Hashes;
import org.veilsearch.benchmarks.group.PowerTable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;

/** After Weng, Deng, Liu and Chen (2010), on P-256: hashed ElGamal with a Schnorr proof. Bidirectional, for one hop. */
final class Weng implements Delegation<byte[], Weng.Original, Weng.Delegated> {
    private static final int MESSAGE_BYTES = 32;
    private static final int SALT_BYTES = 16;
    private static final String PAD = "Weng pad";

    private final User alice = User.of(P256.randomExponent());
    private final User bob = User.of(P256.randomExponent());
    private final BigInteger reKey = bob.secret.multiply(alice.inverse).mod(P256.order());

    @Override
    public byte[] randomMessage() {
        return SecretBytes.random(MESSAGE_BYTES).expose();
    }

    @Override
    public Original encrypt(byte[] message) {
        byte[] salted = new Encoder()
                .raw(message)
                .raw(SecretBytes.random(SALT_BYTES).expose())
                .finish();
        BigInteger r = coins(salted);
        BigInteger u = P256.randomExponent();
        Element d = alice.key.pow(u).normalized();
        Element e = alice.key.pow(r).normalized();
        byte[] f = Hashes.padded(PAD, P256.pow(r), salted);
        return new Original(d, e, f, u.add(r.multiply(challenge(d, e, f))).mod(P256.order()));
    }

    @Override
    public byte[] decryptAsAlice(Original ciphertext) {
        requireProof(ciphertext);
        return alice.open(ciphertext.e, ciphertext.f);
    }

    @Override
    public Delegated reEncrypt(Original ciphertext) {
        requireProof(ciphertext);
        return new Delegated(ciphertext.e.pow(reKey), ciphertext.f);
    }

    @Override
    public byte[] decryptAsBob(Delegated ciphertext) {
        return bob.open(ciphertext.e, ciphertext.f);
    }

    @Override
    public List<Integer> sizes() {
        Original sample = encrypt(randomMessage());
        int exponent = P256.exponentBytes();
        return List.of(
                Sizes.of(alice.key.base()),
                exponent,
                exponent,
                Sizes.of(sample.d, sample.e) + sample.f.length + exponent);
    }

    private void requireProof(Original c) {
        if (!alice.key.pow(c.s).sameAs(c.e.pow(challenge(c.d, c.e, c.f)).times(c.d))) {
            throw new InvalidCiphertextException("its proof is wrong");
        }
    }

    private static BigInteger coins(byte[] salted) {
        return P256.hashToExponent("Weng coins", salted);
    }

    private static BigInteger challenge(Element d, Element e, byte[] f) {
        return P256.hashToExponent("Weng challenge", d.encode(), e.encode(), f);
    }

    private record User(BigInteger secret, BigInteger inverse, PowerTable key) {
        static User of(BigInteger secret) {
            return new User(secret, P256.invert(secret), P256.precompute(P256.pow(secret)));
        }

        byte[] open(Element e, byte[] f) {
            byte[] salted = Hashes.padded(PAD, e.pow(inverse), f);
            if (!key.pow(coins(salted)).sameAs(e)) {
                throw new InvalidCiphertextException("its message does not give it");
            }
            return Arrays.copyOf(salted, salted.length - SALT_BYTES);
        }
    }

    record Original(Element d, Element e, byte[] f, BigInteger s) {}

    record Delegated(Element e, byte[] f) {}
}
