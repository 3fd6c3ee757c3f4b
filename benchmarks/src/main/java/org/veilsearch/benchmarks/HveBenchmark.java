package org.veilsearch.benchmarks;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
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
import org.veilsearch.benchmarks.baseline.IovinoPersiano;
import org.veilsearch.benchmarks.check.Check;
import org.veilsearch.benchmarks.group.Element;
import org.veilsearch.benchmarks.group.Pairings;

/** Iovino and Persiano's HVE, on a pattern without wildcards. A query's key is prepared beforehand. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class HveBenchmark {
    @Param("blst")
    public String provider;

    @Param("10000")
    public int width;

    private int[] bits;
    private IovinoPersiano scheme;

    @Setup
    public void makeKeys() {
        bits = new Random(1).ints(width, 0, 2).toArray();
        scheme = new IovinoPersiano(Pairings.named(provider), width);
    }

    @Benchmark
    public IovinoPersiano.Ciphertext enc() {
        return scheme.encrypt(bits);
    }

    @Benchmark
    public IovinoPersiano.Key keyGen() {
        return scheme.key(bits);
    }

    @Benchmark
    public void query(Stored stored) {
        Check.that(stored.decrypter.apply(stored.ciphertext).isOne(), "a vector matches itself");
    }

    /** What only a query needs. */
    @State(Scope.Thread)
    public static class Stored {
        private IovinoPersiano.Ciphertext ciphertext;
        private Function<IovinoPersiano.Ciphertext, Element> decrypter;

        @Setup
        public void encrypt(HveBenchmark owner) {
            ciphertext = owner.enc();
            decrypter = owner.scheme.decrypter(owner.keyGen());
        }
    }
}
