package org.veilsearch.benchmarks;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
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
import org.veilsearch.benchmarks.ranked.MemoryStorage;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.search.ModulusSize;
import org.veilsearch.search.internal.ranked.Evaluator;
import org.veilsearch.search.internal.ranked.Forest;
import org.veilsearch.search.internal.ranked.Group;
import org.veilsearch.search.internal.ranked.IndexKey;
import org.veilsearch.search.internal.ranked.QueryKey;
import org.veilsearch.search.internal.ranked.Shape;

/** The unit costs of ranked search, on a forest of one full node. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0")
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 4, time = 1)
@SuppressWarnings("NullAway.Init")
public class RankedBenchmark {
    private static final Group NODE = new Group(0, 0);

    @Param({"lattice", "1024", "2048", "3072"})
    public String backEnd;

    private QueryKey key;
    private IndexKey indexKey;
    private int[] counters;

    @Setup
    public void makeKeys() {
        key = backEnd.equals("lattice")
                ? QueryKey.generateLattice()
                : QueryKey.generatePaillier(ModulusSize.ofBits(Integer.parseInt(backEnd)));
        indexKey = key.newIndexKey();
        counters = new int[indexKey.shape().counters()];
        new Random(1).ints(20, 0, counters.length).forEach(position -> counters[position] += 3);
    }

    public Shape shape() {
        return indexKey.shape();
    }

    /** The sender's index for one document. */
    @Benchmark
    public byte[] index() {
        return indexKey.encrypt(counters, SecretBytes.random(32));
    }

    /** The server's answer for one node: 8 entries, or 17 with Paillier. */
    @Benchmark
    public byte[] visit(Server server) {
        return server.scorer.score(server.forest, List.of(NODE));
    }

    /** All that the server derives from one full node, whose bytes this returns. */
    @Benchmark
    public long build(Server server) {
        MemoryStorage empty = new MemoryStorage(server.leaves);
        server.evaluator.prepare(empty.forest(server.evaluator, server.leaves.size()), NODE);
        return empty.cachedBytes() + server.evaluator.sum(server.leaves, List.of()).length;
    }

    /** Brings every level up to date after one document, which is in turn removed and added. */
    @Benchmark
    public void update(Server server) {
        server.full = !server.full;
        server.storage
                .forest(server.evaluator, server.leaves.size() - (server.full ? 0 : 1))
                .prepareAll();
    }

    /** What the sender does not need. */
    @State(Scope.Thread)
    public static class Server {
        private List<byte[]> leaves;
        private Evaluator evaluator;
        private MemoryStorage storage;
        private Forest forest;
        private Evaluator.Scorer scorer;
        private boolean full = true;

        @Setup
        public void fillOneNode(RankedBenchmark owner) {
            leaves = Collections.nCopies(owner.indexKey.shape().fanOut(), owner.index());
            evaluator = Evaluator.decode(owner.key.newServerKey());
            storage = new MemoryStorage(leaves);
            forest = storage.forest(evaluator, leaves.size());
            scorer =
                    evaluator.open(owner.key.ask(new int[] {1, 100, 1000, 4000}).message());
            evaluator.prepare(forest, NODE);
        }
    }
}
