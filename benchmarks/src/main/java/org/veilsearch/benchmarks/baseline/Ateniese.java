package org.veilsearch.benchmarks.baseline;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import org.veilsearch.benchmarks.group.Element;
import org.veilsearch.benchmarks.group.Group;
import org.veilsearch.benchmarks.group.Pairing;
import org.veilsearch.benchmarks.group.PowerTable;

/** The first form of Ateniese, Fu, Green and Hohenberger (2006): unidirectional, for one hop. Messages are in GT. */
final class Ateniese implements Delegation<Element, Ateniese.Ciphertext, Ateniese.Ciphertext> {
    private final Pairing pairing;
    private final PowerTable alicesKey;
    private final Element reKey;
    private final Function<List<Element>, Element> pairWithReKey;
    private final Element alicesOpener;
    private final BigInteger bobsOpener;

    Ateniese(Pairing pairing) {
        Group g2 = pairing.g2();
        BigInteger alice = g2.randomExponent();
        BigInteger bob = g2.randomExponent();
        Element bobsKey = g2.pow(bob);
        this.pairing = pairing;
        this.alicesKey = pairing.g1().precompute(pairing.g1().pow(alice));
        this.reKey = bobsKey.pow(g2.invert(alice));
        this.pairWithReKey = pairing.withSeconds(List.of(reKey));
        this.alicesOpener = g2.pow(g2.invert(alice.negate()));
        this.bobsOpener = g2.invert(bob.negate());
    }

    @Override
    public Element randomMessage() {
        return pairing.gt().randomElement();
    }

    @Override
    public Ciphertext encrypt(Element message) {
        BigInteger k = pairing.g1().randomExponent();
        return new Ciphertext(alicesKey.pow(k), message.times(pairing.gt().pow(k)));
    }

    @Override
    public Element decryptAsAlice(Ciphertext ciphertext) {
        return ciphertext.masked.times(pairing.pair(ciphertext.keyed, alicesOpener));
    }

    @Override
    public Ciphertext reEncrypt(Ciphertext ciphertext) {
        return new Ciphertext(pairWithReKey.apply(List.of(ciphertext.keyed)), ciphertext.masked);
    }

    @Override
    public Element decryptAsBob(Ciphertext ciphertext) {
        return ciphertext.masked.times(ciphertext.keyed.pow(bobsOpener));
    }

    @Override
    public List<Integer> sizes() {
        Ciphertext sample = encrypt(randomMessage());
        return List.of(
                Sizes.inBothGroups(pairing),
                pairing.g1().exponentBytes(),
                Sizes.of(reKey),
                Sizes.of(sample.keyed, sample.masked));
    }

    /** The keyed part is in G1 for Alice, and in GT for Bob. */
    record Ciphertext(Element keyed, Element masked) {}
}
