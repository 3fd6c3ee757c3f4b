package org.veilsearch.sdk.internal.hxt;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.veilsearch.core.DamagedDataException;

/**
 * What the service can be asked: which documents of one term have all the required terms, and which of those have each
 * optional term. The service learns most about the first term, so it is the rarest.
 */
record Lookup(String term, List<String> required, List<String> optional) {
    /** Sets of document numbers in one segment. */
    record Answer(BitSet matches, List<BitSet> withOptional) {}

    /** One for each candidate and further term. */
    static long tests(List<Lookup> lookups, Dictionary dictionary) {
        return lookups.stream()
                .mapToLong(lookup -> (long) dictionary.count(lookup.term)
                        * Math.max(1, lookup.required.size() + lookup.optional.size()))
                .sum();
    }

    /** Works the answer out from each term's documents, which it may change. */
    Answer answer(Function<String, BitSet> documents) {
        BitSet matches = documents.apply(term);
        required.forEach(other -> matches.and(documents.apply(other)));
        List<BitSet> withOptional = optional.stream().map(documents).toList();
        withOptional.forEach(having -> having.and(matches));
        return new Answer(matches, withOptional);
    }

    static BitSet setOf(int[] documents) {
        BitSet set = new BitSet();
        for (int document : documents) {
            if (document < 0 || document >= ListFormat.MAX_DOCUMENTS) {
                throw new DamagedDataException(
                        "The index lists a document that no segment has; reindex the collection");
            }
            set.set(document);
        }
        return set;
    }
}
