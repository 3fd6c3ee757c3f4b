package org.veilsearch.benchmarks.baseline;

import java.util.Arrays;
import java.util.stream.Stream;
import org.veilsearch.benchmarks.group.Element;
import org.veilsearch.benchmarks.group.Pairing;

/** Lengths of encodings. */
final class Sizes {
    private Sizes() {}

    static int of(Element... elements) {
        return Arrays.stream(elements).mapToInt(each -> each.encode().length).sum();
    }

    /** Of a public key that is needed in G1 and in G2, which may be one group. */
    static int inBothGroups(Pairing pairing) {
        return Stream.of(pairing.g1(), pairing.g2())
                .distinct()
                .mapToInt(group -> of(group.generator()))
                .sum();
    }
}
