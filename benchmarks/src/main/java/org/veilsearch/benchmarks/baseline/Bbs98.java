package org.veilsearch.benchmarks.baseline;

import static org.veilsearch.benchmarks.group.CurvePoint.P256;

import java.math.BigInteger;
import java.util.List;
import org.veilsearch.benchmarks.group.Element;
import org.veilsearch.benchmarks.group.PowerTable;

/** Blaze, Bleumer and Strauss (1998), on P-256: bidirectional, for any number of hops. */
final class Bbs98 implements Delegation<Element, Bbs98.Ciphertext, Bbs98.Ciphertext> {
    private final BigInteger alice = P256.randomExponent();
    private final BigInteger bob = P256.randomExponent();
    private final PowerTable alicesKey = P256.precompute(P256.pow(alice));
    private final BigInteger reKey = P256.divide(bob, alice);
    private final BigInteger alicesOpener = P256.invert(alice.negate());
    private final BigInteger bobsOpener = P256.invert(bob.negate());

    @Override
    public Element randomMessage() {
        return P256.randomElement().normalized();
    }

    @Override
    public Ciphertext encrypt(Element message) {
        BigInteger r = P256.randomExponent();
        return new Ciphertext(alicesKey.pow(r), P256.pow(r).times(message));
    }

    @Override
    public Element decryptAsAlice(Ciphertext ciphertext) {
        return ciphertext.masked.times(ciphertext.keyed.pow(alicesOpener));
    }

    @Override
    public Ciphertext reEncrypt(Ciphertext ciphertext) {
        return new Ciphertext(ciphertext.keyed.pow(reKey), ciphertext.masked);
    }

    @Override
    public Element decryptAsBob(Ciphertext ciphertext) {
        return ciphertext.masked.times(ciphertext.keyed.pow(bobsOpener));
    }

    @Override
    public List<Integer> sizes() {
        Ciphertext sample = encrypt(randomMessage());
        return List.of(
                Sizes.of(alicesKey.base()),
                P256.exponentBytes(),
                P256.exponentBytes(),
                Sizes.of(sample.keyed, sample.masked));
    }

    record Ciphertext(Element keyed, Element masked) {}
}
