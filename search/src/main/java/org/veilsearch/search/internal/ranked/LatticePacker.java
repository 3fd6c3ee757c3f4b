package org.veilsearch.search.internal.ranked;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Merges the pairs of entries' bounds into one, by automorphisms. It holds scratch space, so it is for one thread. */
final class LatticePacker {
    private static final int N = Lattice.DEGREE;

    private static final List<Level> LEVELS =
            IntStream.rangeClosed(1, Lattice.LEVELS).mapToObj(Level::of).toList();

    private final List<long[]> switchKeys;
    private final long[] polynomial = new long[N];
    private final int[] switchedWords = new int[N];
    private final int[] indexWords = new int[LatticeIndex.WORDS];

    LatticePacker(List<long[]> switchKeys) {
        this.switchKeys = switchKeys;
    }

    /** For up to 2^levels entries. Going depth first needs only one pair for each level, and those stay in the cache. */
    long[] scoreAndPack(long[] queryRows, List<Optional<byte[]>> entries, int levels) {
        long[] packed = new long[2 * N];
        scoreAndPack(queryRows, entries, levels, packed, new long[levels][2 * N]);
        return packed;
    }

    /** Merges neighbours, level by level. One without a partner moves up as it is. The pairs are used up. */
    long[] pack(List<long[]> pairs, int firstLevel) {
        for (int level = firstLevel, step = 1; step < pairs.size(); level++, step *= 2) {
            for (int i = 0; i + step < pairs.size(); i += 2 * step) {
                merge(pairs.get(i), pairs.get(i + step), level);
            }
        }
        return pairs.get(0);
    }

    private void scoreAndPack(
            long[] queryRows, List<Optional<byte[]>> entries, int level, long[] pair, long[][] spare) {
        if (level == 0) {
            Arrays.fill(pair, 0);
            entries.get(0).ifPresent(index -> {
                LatticeIndex.decodeWords(index, indexWords);
                Lattice.RING.addGadgetProduct(pair, indexWords, queryRows);
            });
            return;
        }
        int middle = Math.min(entries.size(), 1 << (level - 1));
        scoreAndPack(queryRows, entries.subList(0, middle), level - 1, pair, spare);
        if (middle < entries.size()) {
            scoreAndPack(queryRows, entries.subList(middle, entries.size()), level - 1, spare[level - 1], spare);
            merge(pair, spare[level - 1], level);
        }
    }

    /** Leaves the result in c, and uses d up. Halving at every level carries the wanted coefficients over exactly. */
    private void merge(long[] c, long[] d, int number) {
        Level level = LEVELS.get(number - 1);
        for (int start = 0; start < 2 * N; start += N) {
            System.arraycopy(d, start, polynomial, 0, N);
            Lattice.RING.multiplyValues(polynomial, polynomial, level.shift);
            System.arraycopy(polynomial, 0, d, start, N);
        }
        halveSumAndDifference(c, d);
        int[] permutation = level.permutation;
        for (int i = 0; i < N; i++) {
            polynomial[i] = d[permutation[i]];
            c[N + i] = Lattice.add(c[N + i], d[N + permutation[i]]);
        }
        Lattice.RING.inverse(polynomial);
        for (int i = 0; i < N; i++) {
            switchedWords[i] = Lattice.top(polynomial[i]);
        }
        Lattice.RING.addGadgetProduct(c, switchedWords, switchKeys.get(number - 1));
    }

    /** The JIT gives these loops vector instructions only while each is short and reads all arrays at one index. */
    private static void halveSumAndDifference(long[] c, long[] d) {
        for (int i = 0; i < c.length; i++) {
            c[i] = Lattice.add(c[i], d[i]);
        }
        for (int i = 0; i < c.length; i++) {
            c[i] = (c[i] + (Lattice.Q & (c[i] << 63 >> 63))) >>> 1;
        }
        for (int i = 0; i < c.length; i++) {
            d[i] = Lattice.lift(c[i] - d[i]);
        }
    }

    /** On transformed values: the monomial by which a level shifts, and its substitution. */
    private record Level(long[] shift, int[] permutation) {
        static Level of(int level) {
            int[] x = monomial(1);
            long[] roots = Lattice.transform(x);
            Map<Long, Integer> places = IntStream.range(0, N).boxed().collect(Collectors.toMap(i -> roots[i], i -> i));
            int[] permutation = Arrays.stream(Lattice.transform(Lattice.substitute(x, Lattice.power(level))))
                    .mapToInt(root -> requireNonNull(places.get(root)))
                    .toArray();
            return new Level(Lattice.transform(monomial(N >> level)), permutation);
        }

        private static int[] monomial(int exponent) {
            int[] polynomial = new int[N];
            polynomial[exponent] = 1;
            return polynomial;
        }
    }
}
