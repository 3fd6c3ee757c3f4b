package org.veilsearch.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
import org.veilsearch.benchmarks.check.Check;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.search.ModulusSize;
import org.veilsearch.search.pir.PirDatabase;
import org.veilsearch.search.pir.PirLayout;
import org.veilsearch.search.pir.PirQuery;
import org.veilsearch.search.pir.PirResponder;

/** PIR on one node of the ranked paper: records of 256 bytes, in 128 stripes, with a modulus of 1024 bits. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class PirBenchmark {
    public static final int RECORD_BYTES = 256;

    @Param("1250")
    public int records;

    @Param("3")
    public int terms;

    private List<byte[]> contents;
    private PirLayout layout;
    private PirDatabase database;
    private PirQuery query;
    private PirResponder responder;
    private byte[] answer;

    @Setup
    public void fill() {
        RandomStream random = RandomStream.fresh();
        contents = Stream.generate(() -> random.nextBytes(RECORD_BYTES))
                .limit(records)
                .toList();
        layout = layout();
        database = crt();
        query = ask();
        responder = open();
        answer = answer();
        Check.that(Arrays.equals(retrieve().get(0), contents.get(0)), "a record comes back");
    }

    /** Once for all nodes. */
    @Benchmark
    public PirLayout layout() {
        return PirLayout.of(records, RECORD_BYTES, ModulusSize.PAPER_1024_WEAK);
    }

    /** Whenever a node changes. */
    @Benchmark
    public PirDatabase crt() {
        return PirDatabase.of(layout, contents);
    }

    /** The client, once for each search. */
    @Benchmark
    public PirQuery ask() {
        return PirQuery.of(
                layout,
                IntStream.range(0, terms).map(term -> term * (records / terms)).toArray());
    }

    /** The server, once for each search. */
    @Benchmark
    public PirResponder open() {
        return PirResponder.of(layout, query.message());
    }

    /** The server, for each visit. */
    @Benchmark
    public byte[] answer() {
        return responder.answer(database);
    }

    /** The client, for each visit. */
    @Benchmark
    public Map<Integer, byte[]> retrieve() {
        return query.decode(answer);
    }
}
