package org.veilsearch.sdk.internal.segment;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The documents of a large segment's commonest terms, with which the client answers broad searches itself. They are
 * loaded once such searches have moved as many bytes as the segment's lists take. Thread-safe.
 *
 * <p>Whether a search is answered here follows from its numbers of candidates and terms alone. The service would learn
 * those from the search, so it learns nothing new from its absence.
 */
final class CommonLists {
    /** A term is common, and a search broad, from one document in so many. */
    private static final int ONE_IN = 32;
    /** A test moves a filter block of 512 bytes, and a pair takes two in the lists. */
    private static final int PAIRS_PER_TEST = 256;

    private final Dictionary dictionary;
    private final int documents;
    private long tests;
    private volatile Map<Integer, BitSet> byIndex = Map.of();
    private boolean loaded;

    CommonLists(Dictionary dictionary, int documents) {
        this.dictionary = dictionary;
        this.documents = documents;
    }

    /** Counts a search, and says whether it is to be answered here. */
    boolean takes(List<Lookup> lookups, Supplier<PlainLists> all) {
        long candidates = lookups.stream()
                .mapToLong(lookup -> dictionary.count(lookup.term()))
                .sum();
        return isCommon(candidates) && loadIfPaidFor(Lookup.tests(lookups, dictionary), all);
    }

    /** A new set of documents for each of the lookups' terms. If one is not common, all lists are opened again. */
    Function<String, BitSet> documents(List<Lookup> lookups, Supplier<PlainLists> all) {
        Map<Integer, BitSet> common = byIndex;
        boolean allCommon = lookups.stream()
                .flatMap(Lookup::terms)
                .map(dictionary::indexOf)
                .allMatch(index -> index < 0 || common.containsKey(index));
        if (!allCommon) {
            return all.get()::of;
        }
        return term -> (BitSet)
                common.getOrDefault(dictionary.indexOf(term), new BitSet()).clone();
    }

    /** About how much memory it takes. */
    long bytes() {
        return (long) byIndex.size() * (documents / Byte.SIZE + 96);
    }

    private synchronized boolean loadIfPaidFor(long moreTests, Supplier<PlainLists> all) {
        tests += moreTests;
        if (!loaded && tests * PAIRS_PER_TEST >= dictionary.pairsBefore(dictionary.size())) {
            PlainLists lists = all.get();
            Map<Integer, BitSet> common = new HashMap<>();
            for (int index = 0; index < dictionary.size(); index++) {
                if (isCommon(dictionary.countAt(index))) {
                    common.put(index, Lookup.setOf(lists.at(index)));
                }
            }
            byIndex = common;
            loaded = true;
        }
        return loaded;
    }

    private boolean isCommon(long count) {
        return count * ONE_IN >= documents;
    }
}
