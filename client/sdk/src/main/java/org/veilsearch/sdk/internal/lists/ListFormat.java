package org.veilsearch.sdk.internal.lists;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.query.BuiltQuery;
import org.veilsearch.sdk.internal.segment.IndexedDocument;
import org.veilsearch.sdk.internal.segment.Segment;
import org.veilsearch.sdk.internal.segment.SegmentFormat;
import org.veilsearch.sdk.internal.segment.View;

/** Segments of posting lists, which the service searches unless they have at most so many bytes. */
public record ListFormat(Access access, ListScheme scheme, int localBytes) implements SegmentFormat {
    /** Numbers and counts are stored in 16 bits. */
    static final int MAX_DOCUMENTS = 60_000;

    /** Several times what any segment has. */
    static final int MOST_PAIRS = 1 << 24;

    /** So many words of each segment are weighed, in alphabetical order. */
    private static final int COMPLETIONS_WEIGHED = 2000;

    @Override
    public Capacity capacity() {
        return new Capacity(scheme.maxWeight(), MAX_DOCUMENTS);
    }

    @Override
    public Builder newBuilder() {
        return new ListBuilder(access, scheme, localBytes);
    }

    @Override
    public SearchResult search(View view, Query query, SearchOptions options) {
        return new ListSearch(access, scheme, view).run(BuiltQuery.read(query, access.analyser()), options);
    }

    @Override
    public List<String> complete(View view, String start, int limit) {
        Map<String, Long> counts = new TreeMap<>();
        for (ListSegment segment : ListSegment.openAll(access, view)) {
            segment.dictionary()
                    .startingWith(start)
                    .limit(COMPLETIONS_WEIGHED)
                    .forEach(word ->
                            counts.merge(word, (long) segment.dictionary().count(word), Long::sum));
        }
        return counts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(limit)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** It compares a sum of hashes for each document. Both sides are authenticated, so it only has to catch faults. */
    @Override
    public BiPredicate<Integer, IndexedDocument> checker(View view, Segment segment) {
        PlainLists lists = ListSegment.open(access, view, segment).lists();
        long[] sums = new long[segment.documents()];
        for (int index = 0; index < lists.dictionary().size(); index++) {
            long hash = hash(lists.dictionary().termAt(index));
            for (int number : lists.at(index)) {
                sums[number] += hash;
            }
        }
        return (number, document) -> sums[number]
                == ListBuilder.termsOf(access.analyser(), document).stream()
                        .mapToLong(ListFormat::hash)
                        .sum();
    }

    private static long hash(String term) {
        return new SplittableRandom(term.hashCode()).nextLong();
    }
}
