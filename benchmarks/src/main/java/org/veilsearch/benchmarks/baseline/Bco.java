package org.veilsearch.benchmarks.baseline;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.veilsearch.benchmarks.group.Element;
import org.veilsearch.benchmarks.group.Hashes;
import org.veilsearch.benchmarks.group.Pairing;

/** The PEKS of Boneh, Di Crescenzo, Ostrovsky and Persiano (2004). */
final class Bco implements KeywordScheme<Bco.Tag, Element> {
    private static final int HASH_BYTES = 32;

    private final Pairing pairing;
    private final BigInteger secret;
    private final Element publicKey;
    private final BiFunction<Element, BigInteger, Element> pairWithPublicKey;

    Bco(Pairing pairing) {
        this.pairing = pairing;
        this.secret = pairing.g1().randomExponent();
        this.publicKey = pairing.g1().pow(secret);
        this.pairWithPublicKey = pairing.withFirst(publicKey);
    }

    @Override
    public Tag tag(byte[] keyword) {
        BigInteger r = pairing.g1().randomExponent();
        return new Tag(pairing.g1().pow(r).normalized(), hash(pairWithPublicKey.apply(pairing.hashToG2(keyword), r)));
    }

    @Override
    public Element trapdoor(byte[] keyword) {
        return pairing.hashToG2(keyword).pow(secret);
    }

    /** A tag with u = 1 would match every trapdoor. */
    @Override
    public Predicate<Tag> tester(Element trapdoor) {
        Function<List<Element>, Element> pair = pairing.withSeconds(List.of(trapdoor));
        return tag -> !tag.u.isOne() && MessageDigest.isEqual(tag.v, hash(pair.apply(List.of(tag.u))));
    }

    @Override
    public List<Integer> sizes() {
        byte[] keyword = {1};
        return List.of(
                Sizes.of(publicKey),
                pairing.g1().exponentBytes(),
                Sizes.of(tag(keyword).u) + HASH_BYTES,
                Sizes.of(trapdoor(keyword)));
    }

    static byte[] hash(Element shared) {
        return Hashes.expand(HASH_BYTES, "BCO tag", shared.encode());
    }

    record Tag(Element u, byte[] v) {}
}
