package org.veilsearch.search.internal.ranked;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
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
                            .map(at -> new LatticePacker(switchKeys)
                                    .scoreAndPack(
                                            queryRows,
                                            entries.apply(at, Math.min(end, at + (1 << TASK_LEVELS))),
                                            TASK_LEVELS))
                            .toList();
            long[] packed = new LatticePacker(switchKeys).pack(parts, TASK_LEVELS + 1);
            long[] a = Arrays.copyOf(packed, N);
            long[] b = Arrays.copyOfRange(packed, N, 2 * N);
            Lattice.RING.inverse(a);
            Lattice.RING.inverse(b);
            Arrays.stream(a).forEach(value -> out.i32(Lattice.top(value)));
            IntStream.range(0, end - first).forEach(entry -> out.i32(Lattice.top(b[Lattice.place(entry)])));
        }
        return out.finish();
    }

    private record Place(Group group, int index) {}
}
