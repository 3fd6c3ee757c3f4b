package org.veilsearch.sdk.internal.compact;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.text.FieldValue;

/**
 * The values of one field in one segment, by document. It is built from the index's terms when a search first needs it, and
 * kept in the client's memory, so the stored index grows by nothing for it. Immutable.
 */
final class FieldColumn {
    /** A document without the field has this rank. */
    static final int NO_RANK = Integer.MAX_VALUE;

    private static final int BYTES_PER_VALUE = 160;
    private static final Comparator<FieldValue> ASCENDING = FieldValue.order(false);

    /** Ascending. A value's place here is its ordinal. */
    private final Entry[] values;

    /** Document n has the ordinals from starts[n] up to starts[n + 1], ascending. */
    private final int[] starts;

    private final int[] ordinals;

    /** The documents of each searchable value in turn, so that a range is one slice. A value's start is at its ordinal. */
    private final int[] holders;

    private final int[] holderStarts;
    private final Ranking ascending;
    private final Ranking descending;

    FieldColumn(int documents, List<Postings> lists) {
        List<Postings> sorted = lists.stream()
                .sorted(Comparator.comparing(list -> list.entry.value, ASCENDING))
                .toList();
        values = sorted.stream().map(Postings::entry).toArray(Entry[]::new);
        starts = new int[documents + 1];
        sorted.forEach(list -> Arrays.stream(list.documents).forEach(number -> starts[number + 1]++));
        Arrays.parallelPrefix(starts, Integer::sum);
        ordinals = new int[starts[documents]];
        int[] next = starts.clone();
        for (int ordinal = 0; ordinal < values.length; ordinal++) {
            for (int number : sorted.get(ordinal).documents) {
                ordinals[next[number]++] = ordinal;
            }
        }
        holderStarts = new int[values.length + 1];
        Arrays.setAll(holderStarts, i -> i > 0 && values[i - 1].searchable ? sorted.get(i - 1).documents.length : 0);
        Arrays.parallelPrefix(holderStarts, Integer::sum);
        holders = sorted.stream()
                .filter(list -> list.entry.searchable)
                .flatMapToInt(list -> Arrays.stream(list.documents))
                .toArray();
        ascending = rank(ASCENDING);
        descending = rank(FieldValue.order(true));
    }

    int bytes() {
        long text = Arrays.stream(values)
                .mapToLong(entry -> entry.value.text().length())
                .sum();
        return (int) Math.min(
                Integer.MAX_VALUE,
                (long) BYTES_PER_VALUE * values.length
                        + 2 * text
                        + Integer.BYTES * (3L * starts.length + ordinals.length + holders.length));
    }

    /** Whether a document that is not removed has the field. */
    boolean isInUse(BitSet removed) {
        return ordinals.length > 0
                && IntStream.range(0, starts.length - 1)
                        .anyMatch(number -> starts[number] < starts[number + 1] && !removed.get(number));
    }

    Ranking ranking(boolean greatestFirst) {
        return greatestFirst ? descending : ascending;
    }

    FixedBitSet inRange(Condition.Range range) {
        int first = firstWhere(value -> range.locate(value) >= 0);
        int end = firstWhere(value -> range.locate(value) > 0);
        FixedBitSet matches = new FixedBitSet(starts.length - 1);
        for (int at = holderStarts[first]; at < holderStarts[end]; at++) {
            matches.set(holders[at]);
        }
        return matches;
    }

    /** Adds to the counts how many of these documents have each value that passes the test. */
    void count(int[] documents, Predicate<FieldValue> test, Map<String, Long> counts) {
        int[] byOrdinal = new int[values.length];
        for (int number : documents) {
            for (int at = starts[number]; at < starts[number + 1]; at++) {
                byOrdinal[ordinals[at]]++;
            }
        }
        for (int ordinal = 0; ordinal < values.length; ordinal++) {
            if (byOrdinal[ordinal] > 0 && test.test(values[ordinal].value)) {
                counts.merge(values[ordinal].value.text(), (long) byOrdinal[ordinal], Long::sum);
            }
        }
    }

    private int firstWhere(Predicate<FieldValue> holdsFromThereOn) {
        int low = 0;
        for (int high = values.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (holdsFromThereOn.test(values[middle].value)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** Values that the order cannot tell apart, such as 5 and 5.0, share a rank. */
    private Ranking rank(Comparator<FieldValue> order) {
        List<Integer> sorted = IntStream.range(0, values.length)
                .boxed()
                .sorted(Comparator.comparing(ordinal -> values[ordinal].value, order))
                .toList();
        FieldValue[] byRank =
                sorted.stream().map(ordinal -> values[ordinal].value).toArray(FieldValue[]::new);
        int[] ofOrdinal = new int[values.length];
        for (int place = 0, rank = 0; place < byRank.length; place++) {
            rank = order.compare(byRank[place], byRank[rank]) == 0 ? rank : place;
            ofOrdinal[sorted.get(place)] = rank;
        }
        int[] ofDocument = new int[starts.length - 1];
        Arrays.fill(ofDocument, NO_RANK);
        for (int number = 0; number < ofDocument.length; number++) {
            for (int at = starts[number]; at < starts[number + 1]; at++) {
                ofDocument[number] = Math.min(ofDocument[number], ofOrdinal[ordinals[at]]);
            }
        }
        return new Ranking(ofDocument, byRank);
    }

    record Entry(FieldValue value, boolean searchable) {}

    /** A value, and the numbers of the documents that have it. */
    record Postings(Entry entry, int[] documents) {}

    /** Each document's place in one order, by the value of its own that sorts first. */
    record Ranking(int[] ofDocument, FieldValue[] byRank) {}
}
