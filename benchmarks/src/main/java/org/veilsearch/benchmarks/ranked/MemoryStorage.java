package org.veilsearch.benchmarks.ranked;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.search.internal.ranked.Evaluator;
import org.veilsearch.search.internal.ranked.Forest;

/** A forest's leaves and sums, on the heap. */
public final class MemoryStorage implements Forest.Storage {
    private final List<byte[]> leaves;
    private final long[] fingerprints;
    private final Map<String, byte[]> cache = new ConcurrentHashMap<>();

    public MemoryStorage(List<byte[]> leaves) {
        this.leaves = leaves;
        this.fingerprints = leaves.stream()
                .mapToLong(leaf -> Forest.fingerprint(Primitives.sha256().digest(leaf)))
                .toArray();
    }

    /** The forest of the first so many leaves. */
    public Forest forest(Evaluator evaluator, int slots) {
        BitSet live = new BitSet();
        live.set(0, slots);
        return new Forest(evaluator, this, slots, live, fingerprints);
    }

    public long cachedBytes() {
        return cache.values().stream().mapToLong(bytes -> bytes.length).sum();
    }

    @Override
    public Map<Integer, byte[]> leaves(int[] slots) {
        return Arrays.stream(slots).boxed().collect(Collectors.toMap(slot -> slot, leaves::get));
    }

    @Override
    public Optional<byte[]> cached(String name) {
        return Optional.ofNullable(cache.get(name));
    }

    @Override
    public void cache(String name, byte[] bytes) {
        cache.put(name, bytes);
    }
}
