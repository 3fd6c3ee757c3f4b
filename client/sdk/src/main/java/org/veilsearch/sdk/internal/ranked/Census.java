package org.veilsearch.sdk.internal.ranked;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.search.internal.ranked.Shape;

/**
 * What the audit has counted in the documents that passed it: how many have each keyword, and how full the counters of the
 * sums are. A document that is removed later stays counted until the inbox is verified. Immutable.
 *
 * @param entries in order, each the high bits of a keyword's hash and below them its number of documents
 * @param tree the number of the last tree of sums that has a counted document
 * @param filling the counters of that tree's top sum
 * @param peaks the most that any tree's top sum has in each counter
 */
record Census(int documents, long[] entries, int tree, int[] filling, int[] peaks) {
    private static final int COUNT_BITS = 24;
    private static final long COUNT_MASK = (1L << COUNT_BITS) - 1;

    static Census empty(Shape shape) {
        return new Census(0, new long[0], 0, new int[shape.counters()], new int[shape.counters()]);
    }

    static Census read(Decoder in, Shape shape) {
        int documents = in.i32(0, Integer.MAX_VALUE);
        long[] entries = new long[in.count(Long.BYTES)];
        in.view((long) entries.length * Long.BYTES).asLongBuffer().get(entries);
        int tree = in.i32();
        int[][] counters = new int[2][shape.counters()];
        for (int[] each : counters) {
            in.view((long) each.length * Integer.BYTES).asIntBuffer().get(each);
        }
        return new Census(documents, entries, tree, counters[0], counters[1]);
    }

    void writeTo(Encoder out) {
        out.i32(documents).i32(entries.length);
        Arrays.stream(entries).forEach(out::i64);
        out.i32(tree);
        Stream.of(filling, peaks).flatMapToInt(Arrays::stream).forEach(out::i32);
    }

    /** How many documents have the keyword with this hash. */
    int frequency(byte[] hash) {
        long key = keyOf(hash);
        // No entry has a count of 0, so the search ends just before the keyword's own.
        int found = Arrays.binarySearch(entries, key);
        int at = found < 0 ? -found - 1 : found;
        return at < entries.length && (entries[at] & ~COUNT_MASK) == key ? (int) (entries[at] & COUNT_MASK) : 0;
    }

    private static long keyOf(byte[] hash) {
        return ByteBuffer.wrap(hash).getLong(Long.BYTES) & ~COUNT_MASK;
    }

    /** Counts on from a census, in the order of the slots. */
    static final class Taker {
        private final Shape shape;
        private final Map<Long, Long> counts = new HashMap<>();
        private final int[] filling;
        private final int[] peaks;
        private int documents;
        private int tree;

        Taker(Census from, Shape shape) {
            this.shape = shape;
            this.filling = from.filling.clone();
            this.peaks = from.peaks.clone();
            this.documents = from.documents;
            this.tree = from.tree;
            Arrays.stream(from.entries).forEach(entry -> counts.put(entry & ~COUNT_MASK, entry & COUNT_MASK));
        }

        /** Takes the hash and the score of each of a document's keywords. */
        void add(int slot, List<Map.Entry<byte[], Integer>> scores) {
            if (slot / shape.span(shape.topLevel()) != tree) {
                tree = slot / shape.span(shape.topLevel());
                Arrays.fill(filling, 0);
            }
            documents++;
            for (Map.Entry<byte[], Integer> score : scores) {
                int position = shape.position(score.getKey());
                filling[position] += score.getValue();
                peaks[position] = Math.max(peaks[position], filling[position]);
                counts.merge(keyOf(score.getKey()), 1L, (old, one) -> Math.min(COUNT_MASK, old + one));
            }
        }

        Census census() {
            long[] entries = counts.entrySet().stream()
                    .mapToLong(each -> each.getKey() | each.getValue())
                    .sorted()
                    .toArray();
            return new Census(documents, entries, tree, filling.clone(), peaks.clone());
        }
    }
}
