package org.veilsearch.sdk.internal.segment;

import java.util.BitSet;
import java.util.List;
import org.veilsearch.core.DamagedDataException;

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
            if (document < 0 || document >= SegmentBuilder.MAX_DOCUMENTS) {
                throw new DamagedDataException(
                        "The index lists a document that no segment has; reindex the collection");
            }
            set.set(document);
        }
        return set;
    }
}
