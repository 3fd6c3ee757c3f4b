package org.veilsearch.search.internal.ranked;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/**
 * The ring-LWE back end's server. A gadget product with the query gives a pair whose constant coefficient is an entry's
 * bound, and merging pairs by automorphisms packs up to 2,048 bounds into one.
 */
final class LatticeEvaluator implements Evaluator {
    static final Format KEYS = new Format("RLEK", 1, "ranked evaluation key");
    static final Format QUERY = new Format("RLQY", 1, "ranked query");
    static final Format ANSWER = new Format("RLAN", 1, "ranked answer");

    private static final int N = Lattice.DEGREE;

    /** Entries for one task. It is a power of two, so that each task is a whole subtree of the packing. */
    private static final int TASK_LEVELS = 5;

    private static final List<Level> LEVELS =
            IntStream.rangeClosed(1, Lattice.LEVELS).mapToObj(Level::of).toList();

    private final List<long[]> switchKeys;

    LatticeEvaluator(byte[] serverKey) {
        long[] rows = KEYS.decodeWithChecksum(serverKey, in -> Gadgets.read(in, Lattice.LEVELS));
        this.switchKeys = IntStream.range(0, Lattice.LEVELS)
                .mapToObj(i -> Arrays.copyOfRange(rows, 4 * N * i, 4 * N * (i + 1)))
                .toList();
    }

    @Override
    public Shape shape() {
        return Lattice.SHAPE;
    }

    @Override
    public void requireIndex(byte[] index) {
        LatticeIndex.decode(index);
    }

    @Override
    public byte[] sum(List<byte[]> added, List<byte[]> subtracted) {
        LatticeIndex sum = LatticeIndex.zero();
        added.forEach(index -> sum.add(LatticeIndex.decode(index), 1));
        subtracted.forEach(index -> sum.add(LatticeIndex.decode(index), -1));
        return sum.encode();
    }

    @Override
    public void prepare(Forest forest, Group group) {
        if (group.level() > 0) {
            forest.entries(group);
        }
    }

    @Override
    public Scorer open(byte[] query) {
        long[] rows = QUERY.decode(query, in -> Gadgets.read(in, Lattice.CHUNKS + 1));
        return (forest, groups) -> {
            List<Place> places = groups.stream()
                    .flatMap(group -> IntStream.range(0, shape().size(group, forest.slots()))
                            .mapToObj(i -> new Place(group, i)))
                    .toList();
            return score(rows, places.size(), (first, end) -> {
                Map<Group, List<Optional<byte[]>>> read = new HashMap<>();
                return places.subList(first, end).stream()
                        .map(place -> read.computeIfAbsent(place.group, forest::entries)
                                .get(place.index))
                        .toList();
            });
        };
    }

    /** Scores entries that are read a few at a time, on all cores. */
    byte[] score(long[] queryRows, int count, BiFunction<Integer, Integer, List<Optional<byte[]>>> entries) {
        Encoder out = ANSWER.encoder();
        for (int first = 0; first < count; first += N) {
            int end = Math.min(count, first + N);
            List<long[]> parts =
                    IntStream.iterate(first, at -> at < end, at -> at + (1 << TASK_LEVELS))
                            .boxed()
                            .toList()
                            .parallelStream()
                            .map(at -> pack(
                                    entries.apply(at, Math.min(end, at + (1 << TASK_LEVELS))).stream()
                                            .map(entry -> score(queryRows, entry))
                                            .toList(),
                                    1))
                            .toList();
            long[] packed = pack(parts, TASK_LEVELS + 1);
            long[] a = Arrays.copyOf(packed, N);
            long[] b = Arrays.copyOfRange(packed, N, 2 * N);
            Lattice.RING.inverse(a);
            Lattice.RING.inverse(b);
            Arrays.stream(a).forEach(value -> out.i32(Lattice.top(value)));
            IntStream.range(0, end - first).forEach(entry -> out.i32(Lattice.top(b[Lattice.place(entry)])));
        }
        return out.finish();
    }

    private static long[] score(long[] queryRows, Optional<byte[]> entry) {
        long[] pair = new long[2 * N];
        entry.ifPresent(index ->
                Lattice.RING.addGadgetProduct(pair, LatticeIndex.decode(index).words(), queryRows));
        return pair;
    }

    /** Merges neighbours, level by level. One without a partner moves up as it is. The pairs are used up. */
    private long[] pack(List<long[]> pairs, int firstLevel) {
        Merger merger = new Merger();
        for (int level = firstLevel, step = 1; step < pairs.size(); level++, step *= 2) {
            for (int i = 0; i + step < pairs.size(); i += 2 * step) {
                merger.merge(pairs.get(i), pairs.get(i + step), level);
            }
        }
        return pairs.get(0);
    }

    private static long half(long x) {
        return (x + (Lattice.Q & -(x & 1))) >>> 1;
    }

    /** Scratch space for one thread's merges. */
    private final class Merger {
        private final long[] difference = new long[N];
        private final long[] switched = new long[N];
        private final int[] words = new int[N];

        /** Leaves the result in c. Halving at every level carries the wanted coefficients over exactly. */
        void merge(long[] c, long[] d, int number) {
            Level level = LEVELS.get(number - 1);
            for (int start = 0; start < 2 * N; start += N) {
                System.arraycopy(d, start, difference, 0, N);
                Lattice.RING.multiplyValues(difference, difference, level.shift);
                for (int i = 0; i < N; i++) {
                    long sum = half(Lattice.add(c[start + i], difference[i]));
                    difference[i] = Lattice.lift(sum - difference[i]);
                    c[start + i] = sum;
                }
                for (int i = 0; i < N; i++) {
                    if (start == 0) {
                        switched[i] = difference[level.permutation[i]];
                    } else {
                        c[N + i] = Lattice.add(c[N + i], difference[level.permutation[i]]);
                    }
                }
            }
            Lattice.RING.inverse(switched);
            for (int i = 0; i < N; i++) {
                words[i] = Lattice.top(switched[i]);
            }
            Lattice.RING.addGadgetProduct(c, words, switchKeys.get(number - 1));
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

    private record Place(Group group, int index) {}
}
