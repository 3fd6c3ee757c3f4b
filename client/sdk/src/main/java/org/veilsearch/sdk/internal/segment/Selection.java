package org.veilsearch.sdk.internal.segment;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.internal.document.Summary;

/** Some documents of several segments, of which a page needs to decode only the newest. */
final class Selection {
    private final Map<SegmentTable, BitSet> numbers = new HashMap<>();

    void add(SegmentTable table, BitSet chosen) {
        numbers.computeIfAbsent(table, unused -> new BitSet()).or(chosen);
    }

    long size() {
        return numbers.values().stream().mapToLong(BitSet::cardinality).sum();
    }

    /** In no order: those up to the end of the page, and any others of the same second as the last. */
    List<Summary> upTo(SearchOptions page) {
        long wanted = page.limit() == 0 ? Long.MAX_VALUE : (long) page.offset() + page.limit();
        long oldest = wanted >= size() ? Long.MIN_VALUE : nthNewestDate((int) wanted);
        List<Summary> documents = new ArrayList<>();
        numbers.forEach((table, chosen) -> chosen.stream()
                .filter(number -> table.date(number) >= oldest)
                .forEach(number -> documents.add(table.document(number))));
        return documents;
    }

    private long nthNewestDate(int n) {
        PriorityQueue<Long> newest = new PriorityQueue<>();
        numbers.forEach((table, chosen) -> chosen.stream()
                .mapToLong(table::date)
                .forEach(date -> {
                    if (newest.size() < n) {
                        newest.add(date);
                    } else if (date > newest.element()) {
                        newest.remove();
                        newest.add(date);
                    }
                }));
        return newest.element();
    }
}
