package org.veilsearch.search;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.veilsearch.core.internal.Primitives;

/**
 * The filter positions of some candidates in HXT's checked exchange: by candidate, and within one by keyword. A position
 * that repeats counts once in a sum, or it would cancel out. Cells and sums are blocks of 16 bytes, end to end.
 */
final class Probes {
    private static final int CELL = Primitives.BLOCK_BYTES;

    /** Marks of a position that came before. A new one has 0. */
    private static final byte SEEN_IN_CANDIDATE = 1;

    private static final byte SEEN_IN_KEYWORD = 2;

    private final int hashes;
    private final int keywords;
    private final int[] positions;
    private final byte[] repeats;

    private Probes(int hashes, int keywords, int[] positions) {
        this.hashes = hashes;
        this.keywords = keywords;
        this.positions = positions;
        this.repeats = findRepeats();
    }

    /** Works on the digests of the candidates' cross tags, a few candidates at a time and on all cores. */
    static <T> List<T> inBatches(FilterShape shape, byte[] digests, int keywords, Function<Probes, T> work) {
        int tags = digests.length / FilterShape.DIGEST_BYTES;
        int step = keywords * Math.max(1, FilterShape.TAGS_AT_ONCE / keywords);
        return IntStream.range(0, (tags + step - 1) / step)
                .parallel()
                .mapToObj(batch -> shape.positions(digests, batch * step, Math.min(step, tags - batch * step)))
                .map(positions -> work.apply(new Probes(shape.hashes(), keywords, positions)))
                .toList();
    }

    int[] positions() {
        return positions;
    }

    /** For each candidate and keyword, the XOR of the cells at its distinct positions. */
    byte[] sumsByKeyword(byte[] cells) {
        return sums(cells, hashes, SEEN_IN_KEYWORD);
    }

    /** For each candidate, the XOR of the cells at the union of its keywords' positions. */
    byte[] sumsByCandidate(byte[] cells) {
        return sums(cells, hashes * keywords, SEEN_IN_CANDIDATE);
    }

    private byte[] sums(byte[] cells, int perSum, byte leftOutFrom) {
        byte[] sums = new byte[positions.length / perSum * CELL];
        for (int first = 0, at = 0; at < sums.length; first += perSum, at += CELL) {
            long low = 0;
            long high = 0;
            for (int i = first; i < first + perSum; i++) {
                if (repeats[i] < leftOutFrom) {
                    low ^= Blocks.word(cells, i * CELL);
                    high ^= Blocks.word(cells, i * CELL + Long.BYTES);
                }
            }
            Blocks.setWord(sums, at, low);
            Blocks.setWord(sums, at + Long.BYTES, high);
        }
        return sums;
    }

    /**
     * A hash table holds where each position last came, and the entries of earlier candidates count as free. Its
     * multiplier is random, so that no client can choose positions that crowd it.
     */
    private byte[] findRepeats() {
        int perCandidate = hashes * keywords;
        int[] latest = new int[Math.max(1 << 11, Integer.highestOneBit(perCandidate) << 2)];
        Arrays.fill(latest, -1);
        int multiplier = ThreadLocalRandom.current().nextInt() | 1;
        int shift = Integer.numberOfLeadingZeros(latest.length - 1);
        byte[] found = new byte[positions.length];
        for (int candidate = 0; candidate < positions.length; candidate += perCandidate) {
            for (int i = candidate; i < candidate + perCandidate; i++) {
                int slot = (positions[i] * multiplier) >>> shift;
                while (latest[slot] >= candidate && positions[latest[slot]] != positions[i]) {
                    slot = (slot + 1) & (latest.length - 1);
                }
                if (latest[slot] >= candidate) {
                    found[i] = latest[slot] / hashes == i / hashes ? SEEN_IN_KEYWORD : SEEN_IN_CANDIDATE;
                }
                latest[slot] = i;
            }
        }
        return found;
    }
}
