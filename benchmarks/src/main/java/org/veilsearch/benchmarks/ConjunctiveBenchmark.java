package org.veilsearch.benchmarks;

import java.util.Arrays;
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
import org.veilsearch.benchmarks.check.Check;
import org.veilsearch.benchmarks.conjunctive.Engine;
import org.veilsearch.benchmarks.conjunctive.Workload;

/** A conjunction, with the work of both sides and no network. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class ConjunctiveBenchmark {
    @Param({"oxt", "hxt", "hxt-checked", "compact", "lucene"})
    public String scheme;

    @Param("4000")
    public int documents;

    @Param("100")
    public int results;

    @Param("2")
    public int terms;

    private Workload workload;
    private Engine engine;

    @Setup
    public void index() {
        workload = Workload.of(documents, results, terms);
        engine = build();
        Check.that(Arrays.equals(workload.expected(), search()), "a search gives the intersection");
    }

    @Benchmark
    public Engine build() {
        return Engine.build(scheme, workload);
    }

    @Benchmark
    public int[] search() {
        return engine.search();
    }
}
