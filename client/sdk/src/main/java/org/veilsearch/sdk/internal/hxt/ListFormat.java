package org.veilsearch.sdk.internal.hxt;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.segment.IndexedDocument;
import org.veilsearch.sdk.internal.segment.Segment;
import org.veilsearch.sdk.internal.segment.SegmentFormat;
import org.veilsearch.sdk.internal.segment.View;
import org.veilsearch.sdk.internal.segment.Vocabulary;

/** Segments of posting lists, which the service searches unless they have at most so many bytes. */
public record ListFormat(Access access, int localBytes) implements SegmentFormat {
    /** Numbers and counts are stored in 16 bits. */
    static final int MAX_DOCUMENTS = 60_000;

    /** A full segment has about a million pairs, and an index of about 800 MB. */
    static final long MAX_WEIGHT = 1_400_000;

    /** No segment has a fraction of so many pairs. */
    static final int MOST_PAIRS = 1 << 24;

    @Override
    public Capacity capacity() {
        return new Capacity(MAX_WEIGHT, MAX_DOCUMENTS);
    }

    @Override
    public Builder newBuilder() {
        return new ListBuilder(access, localBytes);
    }

    @Override
    public SearchResult search(View view, Query query, SearchOptions options) {
        return new ListSearch(access, view).run(query, options);
    }

    @Override
    public Vocabulary vocabulary(View view) {
        return new Vocabulary(ListSegment.openAll(access, view));
    }

    @Override
    public List<String> completeValue(View view, String field, String start, int limit) {
        throw new UnsupportedQueryException("The scheme hxt has no list of a field's values; use a compact collection");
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
                == ListBuilder.termsOf(access.analyser(), document, ListSegment.hasAddedTerms(segment)).stream()
                        .mapToLong(ListFormat::hash)
                        .sum();
    }

    private static long hash(String term) {
        return new SplittableRandom(term.hashCode()).nextLong();
    }
}
