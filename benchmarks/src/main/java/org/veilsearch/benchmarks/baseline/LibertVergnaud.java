package org.veilsearch.benchmarks.baseline;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.veilsearch.benchmarks.group.Element;
import org.veilsearch.benchmarks.group.Group;
import org.veilsearch.benchmarks.group.Pairing;
import org.veilsearch.benchmarks.group.PowerTable;
import org.veilsearch.core.internal.codec.Encoder;

/**
 * Libert and Vergnaud (2008): unidirectional, for one hop, with Ed25519 as the one-time signature. It is stated for a
 * symmetric pairing. Here a public key is published in both groups, and u, v and the re-encryption key lie in G2.
 */
final class LibertVergnaud implements Delegation<Element, LibertVergnaud.Original, LibertVergnaud.Delegated> {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Pairing pairing;
    private final PowerTable u;
    private final PowerTable v;
    private final PowerTable alicesKey;
    private final PowerTable reKey;
    private final BigInteger alicesOpener;
    private final BigInteger bobsOpener;
    private final Element bobsKeyPaired;

    LibertVergnaud(Pairing pairing) {
        Group g2 = pairing.g2();
        BigInteger alice = g2.randomExponent();
        BigInteger bob = g2.randomExponent();
        Element bobsKey = g2.pow(bob);
        this.pairing = pairing;
        this.u = g2.precompute(g2.randomElement());
        this.v = g2.precompute(g2.randomElement());
        this.alicesKey = pairing.g1().precompute(pairing.g1().pow(alice));
        this.reKey = g2.precompute(bobsKey.pow(g2.invert(alice)));
        this.alicesOpener = g2.invert(alice.negate());
        this.bobsOpener = g2.invert(bob.negate());
        this.bobsKeyPaired = pairing.pair(pairing.g1().generator(), bobsKey);
    }

    @Override
    public Element randomMessage() {
        return pairing.gt().randomElement();
    }

    @Override
    public Original encrypt(Element message) {
        Ed25519PrivateKeyParameters signer = new Ed25519PrivateKeyParameters(RANDOM);
        byte[] verifier = signer.generatePublicKey().getEncoded();
        BigInteger r = pairing.g1().randomExponent();
        Element masked = message.times(pairing.gt().pow(r));
        Element bound = u.pow(exponent(verifier).multiply(r)).times(v.pow(r)).normalized();
        byte[] text = signedText(masked, bound);
        byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
        signer.sign(Ed25519.Algorithm.Ed25519, null, text, 0, text.length, signature, 0);
        return new Original(alicesKey.pow(r), new Signed(verifier, masked, bound, signature));
    }

    @Override
    public Element decryptAsAlice(Original c) {
        requireValid(c.signed, alicesKey.base(), c.keyed);
        return c.signed.masked.times(pairing.pairToPower(c.keyed, pairing.g2().generator(), alicesOpener));
    }

    @Override
    public Delegated reEncrypt(Original c) {
        requireValid(c.signed, alicesKey.base(), c.keyed);
        BigInteger t = pairing.g1().randomExponent();
        return new Delegated(alicesKey.pow(t), reKey.pow(pairing.g2().invert(t)), c.keyed.pow(t), c.signed);
    }

    @Override
    public Element decryptAsBob(Delegated c) {
        requireValid(c.signed, c.p, c.s);
        if (!pairing.pair(c.p, c.q).sameAs(bobsKeyPaired)) {
            throw new InvalidCiphertextException("its blinded key is not Bob's");
        }
        return c.signed.masked.times(pairing.pairToPower(c.s, c.q, bobsOpener));
    }

    @Override
    public List<Integer> sizes() {
        Original c = encrypt(randomMessage());
        return List.of(
                Sizes.inBothGroups(pairing),
                pairing.g1().exponentBytes(),
                Sizes.of(reKey.base()),
                Sizes.of(c.keyed, c.signed.masked, c.signed.bound)
                        + c.signed.verifier.length
                        + c.signed.signature.length);
    }

    /** Checks the signature, and that the power of the base has the exponent that the signed part has. */
    private void requireValid(Signed signed, Element base, Element power) {
        byte[] text = signedText(signed.masked, signed.bound);
        if (!Ed25519.verify(signed.signature, 0, signed.verifier, 0, text, 0, text.length)) {
            throw new InvalidCiphertextException("its signature is wrong");
        }
        Element j = u.pow(exponent(signed.verifier)).times(v.base());
        if (!pairing.product(List.of(power, base.inverse()), List.of(j, signed.bound))
                .isOne()) {
            throw new InvalidCiphertextException("its parts do not belong together");
        }
    }

    private BigInteger exponent(byte[] verifier) {
        return pairing.g2().hashToExponent("Libert-Vergnaud verifier", verifier);
    }

    private static byte[] signedText(Element masked, Element bound) {
        return new Encoder().bytes(masked.encode()).bytes(bound.encode()).finish();
    }

    /** The paper's C1, C3, C4 and signature, which re-encryption leaves alone. */
    record Signed(byte[] verifier, Element masked, Element bound, byte[] signature) {}

    record Original(Element keyed, Signed signed) {}

    record Delegated(Element p, Element q, Element s, Signed signed) {}
}
