package org.veilsearch.benchmarks.group;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A bilinear map from G1 and G2 to GT. A provider overrides what its library can do more quickly. */
public interface Pairing {
    Group g1();

    /** The same object as {@link #g1} if the pairing is symmetric. */
    Group g2();

    /** Its generator is the pairing of the other two. */
    Group gt();

    /** A member of G2 whose logarithm nobody knows. */
    Element hashToG2(byte[] message);

    /** The product of the pairings of two equally long lists, place by place. */
    Element product(List<Element> firsts, List<Element> seconds);

    default Element pair(Element first, Element second) {
        return product(List.of(first), List.of(second));
    }

    /** A pairing to a power, which is taken in whichever group is quicker. */
    default Element pairToPower(Element first, Element second, BigInteger exponent) {
        return pair(first.pow(exponent), second);
    }

    /** Prepares {@link #pairToPower} for one member of G1. */
    default BiFunction<Element, BigInteger, Element> withFirst(Element first) {
        PowerTable powers = g1().precompute(first);
        return (second, exponent) -> pair(powers.pow(exponent), second);
    }

    /** Prepares {@link #product} for one list of members of G2. */
    default Function<List<Element>, Element> withSeconds(List<Element> seconds) {
        List<Element> prepared = seconds.stream().map(Element::normalized).toList();
        return firsts -> product(firsts, prepared);
    }
}
