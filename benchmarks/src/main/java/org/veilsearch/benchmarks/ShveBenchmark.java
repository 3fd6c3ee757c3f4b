package org.veilsearch.benchmarks;

import java.nio.ByteBuffer;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.veilsearch.search.Setup;
import org.veilsearch.search.ShveKey;
import org.veilsearch.search.ShveToken;
import org.veilsearch.search.ShveVector;

/** SHVE on a vector of a million positions, and a pattern without wildcards. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class ShveBenchmark {
    private final int[] symbols = new Random(1).ints(1_000_000, 0, 2).toArray();
    private final Setup<ShveKey> setup = ShveKey.setup(symbols);
    private final ShveVector vector = ShveVector.wrap(setup.toBuffer());
    private final ShveToken token = setup.key().token(symbols);

    @Benchmark
    public ByteBuffer enc() {
        return ShveKey.setup(symbols).toBuffer();
    }

    @Benchmark
    public ShveToken keyGen() {
        return setup.key().token(symbols);
    }

    @Benchmark
    public boolean query() {
        return vector.matches(token);
    }
}
