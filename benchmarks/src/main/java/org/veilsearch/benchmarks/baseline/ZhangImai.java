package org.veilsearch.benchmarks.baseline;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.veilsearch.benchmarks.group.Element;
import org.veilsearch.benchmarks.group.Group;
import org.veilsearch.benchmarks.group.Pairing;
import org.veilsearch.benchmarks.group.PowerTable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;

/**
 * The keyword part of the PEKS after Zhang and Imai (2007), on Gentry's anonymous IBE. A tag carries the IBE's mask
 * itself, in place of a random message and its encryption, which saves a power and an element.
 */
final class ZhangImai implements KeywordScheme<ZhangImai.Tag, ZhangImai.Trapdoor> {
    private final Pairing pairing;
    private final BigInteger secret;
    private final SecretBytes rhoKey = SecretBytes.random(Primitives.KEY_BYTES);
    private final PowerTable y;
    private final PowerTable h;
    private final PowerTable pairedH;

    ZhangImai(Pairing pairing) {
        this.pairing = pairing;
        this.secret = pairing.g1().randomExponent();
        this.y = pairing.g1().precompute(pairing.g1().pow(secret));
        this.h = pairing.g2().precompute(pairing.g2().randomElement());
        this.pairedH = pairing.gt().precompute(pairing.pair(pairing.g1().generator(), h.base()));
    }

    @Override
    public Tag tag(byte[] keyword) {
        BigInteger s = pairing.g1().randomExponent();
        Element u =
                y.pow(s).times(pairing.g1().pow(s.multiply(exponent(keyword)).negate()));
        return new Tag(u.normalized(), pairing.gt().pow(s), pairedH.pow(s));
    }

    /** Two values of rho for one keyword would let their holder make others, so it is a keyed function of it. */
    @Override
    public Trapdoor trapdoor(byte[] keyword) {
        Group g2 = pairing.g2();
        BigInteger difference = secret.subtract(exponent(keyword));
        if (difference.signum() == 0) {
            throw new IllegalArgumentException("The keyword hashes to the secret key; make another key");
        }
        BigInteger rho = g2.hashToExponent("Zhang-Imai rho", rhoKey.expose(), keyword);
        BigInteger root = g2.invert(difference);
        return new Trapdoor(rho, h.pow(root).times(g2.pow(rho.multiply(root).negate())));
    }

    /** A tag of ones would match every trapdoor. */
    @Override
    public Predicate<Tag> tester(Trapdoor trapdoor) {
        Function<List<Element>, Element> pair = pairing.withSeconds(List.of(trapdoor.d));
        return tag -> !tag.u.isOne()
                && pair.apply(List.of(tag.u)).times(tag.v.pow(trapdoor.rho)).sameAs(tag.mask);
    }

    @Override
    public List<Integer> sizes() {
        byte[] keyword = {1};
        Tag tag = tag(keyword);
        int exponent = pairing.g1().exponentBytes();
        return List.of(
                Sizes.of(y.base(), h.base()),
                exponent + rhoKey.length(),
                Sizes.of(tag.u, tag.v, tag.mask),
                exponent + Sizes.of(trapdoor(keyword).d));
    }

    private BigInteger exponent(byte[] keyword) {
        return pairing.g1().hashToExponent("Zhang-Imai keyword", keyword);
    }

    record Tag(Element u, Element v, Element mask) {}

    record Trapdoor(BigInteger rho, Element d) {}
}
