package org.veilsearch.benchmarks;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.search.ModulusSize;
import org.veilsearch.search.internal.ranked.Evaluator;
import org.veilsearch.search.internal.ranked.Forest;
import org.veilsearch.search.internal.ranked.Group;
import org.veilsearch.search.internal.ranked.IndexKey;
import org.veilsearch.search.internal.ranked.QueryKey;

/** The unit costs of ranked search, on one core. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0")
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 4, time = 1)
@SuppressWarnings("NullAway.Init")
public class RankedBenchmark {
    private static final List<Group> ONE_NODE = List.of(new Group(0, 0));

    @Param({"lattice", "1024", "2048", "3072"})
    public String backEnd;

    private IndexKey indexKey;
    private int[] counters;
    private Forest forest;
    private Evaluator.Scorer scorer;

    @Setup
    public void fillOneNode() {
        QueryKey key = backEnd.equals("lattice")
                ? QueryKey.generateLattice()
                : QueryKey.generatePaillier(ModulusSize.ofBits(Integer.parseInt(backEnd)));
        indexKey = key.newIndexKey();
        counters = new int[indexKey.shape().counters()];
        new Random(1).ints(20, 0, counters.length).forEach(position -> counters[position] += 3);
        byte[] leaf = index();
        int slots = indexKey.shape().fanOut();
        Map<String, byte[]> cache = new HashMap<>();
        Forest.Storage storage = new Forest.Storage() {
            @Override
            public Map<Integer, byte[]> leaves(int[] wanted) {
                return Arrays.stream(wanted).boxed().collect(Collectors.toMap(slot -> slot, slot -> leaf));
            }

            @Override
            public Optional<byte[]> cached(String name) {
                return Optional.ofNullable(cache.get(name));
            }

            @Override
            public void cache(String name, byte[] bytes) {
                cache.put(name, bytes);
            }
        };
        BitSet live = new BitSet();
        live.set(0, slots);
        Evaluator evaluator = Evaluator.decode(key.newServerKey());
        forest = new Forest(evaluator, storage, slots, live, new long[slots]);
        scorer = evaluator.open(key.ask(new int[] {1, 100, 1000, 4000}).message());
        visit();
    }

    /** The sender's index for one document. */
    @Benchmark
    public byte[] index() {
        return indexKey.encrypt(counters, SecretBytes.random(32));
    }

    /** The server's answer for one node: 8 entries, or 17 with Paillier. */
    @Benchmark
    public byte[] visit() {
        return scorer.score(forest, ONE_NODE);
    }
}
