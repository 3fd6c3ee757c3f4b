package org.veilsearch.search.internal.ranked;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The form of a forest. Level 0 has the documents' indexes, and each entry of a higher level is the sum of a
 * {@link Group} below it.
 *
 * @param maxCounter the most that one document may put in one counter, so that no sum can overflow
 * @param maxPositions the most counters that a query may read
 * @param batched whether visits are cheap enough to make many at once, on speculation
 */
public record Shape(int counters, int fanOut, int topLevel, int maxCounter, int maxPositions, boolean batched) {
    public static final int MAX_KEYWORDS = 64;
    public static final int MAX_SCORE = 15;

    /** The most that all of one document's counters may add up to. */
    public static final int MAX_TOTAL = 1023;

    public static final int MAX_WEIGHT = 8;

    /** The noise in a bound of the ring-LWE back end grows with the sum of the squares of a query's weights. */
    static final int MAX_WEIGHT_SQUARES = 512;

    /** That back end's bounds are modulo this. */
    static final int BOUND_LIMIT = 1 << (Integer.SIZE - Lattice.SCORE_SHIFT);

    /**
     * Whether a query with these weights is answered exactly. Weights of 1 always are, and Paillier's are applied after
     * decrypting.
     *
     * @param peaks for each weight, at least what any one sum holds in its counter
     */
    public boolean allowsWeights(int[] weights, int[] peaks) {
        return !batched
                || Arrays.stream(weights).allMatch(weight -> weight == 1)
                || (Arrays.stream(weights).map(weight -> weight * weight).sum() <= MAX_WEIGHT_SQUARES
                        && IntStream.range(0, weights.length)
                                        .mapToLong(i -> (long) weights[i] * peaks[i])
                                        .sum()
                                < BOUND_LIMIT);
    }

    /** How many slots an entry of the level covers. */
    public int span(int level) {
        return level == 0 ? 1 : fanOut * span(level - 1);
    }

    public int entries(int level, int slots) {
        return (int) ((slots + span(level) - 1L) / span(level));
    }

    /** How many entries the group has. */
    public int size(Group group, int slots) {
        return (int) Math.max(0, Math.min(fanOut, entries(group.level(), slots) - (long) group.index() * fanOut));
    }

    public List<Group> groups(int level, int slots) {
        return IntStream.range(0, entries(level + 1, slots))
                .mapToObj(index -> new Group(level, index))
                .toList();
    }

    /** The counter of a keyword's hash. */
    public int position(byte[] hash) {
        return (int) ((ByteBuffer.wrap(hash).getLong() >>> 1) % counters);
    }

    public boolean allows(int[] documentCounters) {
        return documentCounters.length == counters
                && Arrays.stream(documentCounters).allMatch(value -> value >= 0 && value <= maxCounter)
                && Arrays.stream(documentCounters).sum() <= MAX_TOTAL;
    }
}
