package org.veilsearch.sdk.internal.segment;

import java.util.BitSet;
import java.util.List;

/**
 * What a scheme can be asked: which documents of one term have all the required terms, and which of those have each
 * optional term. The service learns most about the first term, so it is the rarest.
 */
public record Lookup(String term, List<String> required, List<String> optional) {
    /** Sets of document numbers in one segment. */
    public record Answer(BitSet matches, List<BitSet> withOptional) {}

    public static BitSet setOf(int[] documents) {
        BitSet set = new BitSet();
        for (int document : documents) {
            set.set(document);
        }
        return set;
    }
}
