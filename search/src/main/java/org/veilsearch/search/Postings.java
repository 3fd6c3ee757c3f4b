package org.veilsearch.search;

import java.util.HashMap;
import java.util.Map;
import org.veilsearch.core.internal.SizeClass;

/** The plaintext of an index: for each keyword, the numbers of the documents that have it. Immutable. */
public final class Postings {
    private static final int SMALLEST_CLASS = 256;

    private final Map<String, int[]> lists;
    private final long pairs;

    private Postings(Map<String, int[]> lists) {
        this.lists = lists;
        this.pairs = lists.values().stream().mapToLong(list -> list.length).sum();
    }

    /** Document numbers are not negative. Their order and any repeats are ignored. */
    public static Postings of(Map<String, int[]> documentsByKeyword) {
        Map<String, int[]> lists = new HashMap<>();
        documentsByKeyword.forEach((keyword, documents) -> {
            int[] list = SortedInts.distinct(documents);
            if (list.length > 0) {
                if (list[0] < 0) {
                    throw new IllegalArgumentException("Document numbers start at 0, not at " + list[0]);
                }
                lists.put(keyword, list);
            }
        });
        return new Postings(lists);
    }

    /** How many documents have the keyword. A search needs this for its first keyword, so keep it with the key. */
    public int count(String keyword) {
        int[] list = lists.get(keyword);
        return list == null ? 0 : list.length;
    }

    /** The number of (keyword, document) pairs, padded. It is all that an index shows until it is searched. */
    long paddedPairs() {
        return padded(pairs);
    }

    static long padded(long pairs) {
        return SizeClass.of(pairs, SMALLEST_CLASS);
    }

    /** Each list is ascending, and must not be changed. */
    Map<String, int[]> lists() {
        return lists;
    }
}
