package org.veilsearch.benchmarks;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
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
import org.veilsearch.benchmarks.check.Check;
import org.veilsearch.search.ShveKey;
import org.veilsearch.search.ShveToken;
import org.veilsearch.search.ShveVector;

/** SHVE, on a pattern without wildcards. A ciphertext is streamed out, and queried in a mapped file. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgsAppend = "-Xmx3g")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class ShveBenchmark {
    @Param({"10000", "1000000"})
    public int width;

    private int[] symbols;
    private ShveKey key;

    @Setup
    public void makeKey() {
        symbols = new Random(1).ints(width, 0, 2).toArray();
        key = ShveKey.setup(new int[1]).key();
    }

    @Benchmark
    public void enc() throws IOException {
        ShveKey.setup(symbols).writeTo(OutputStream.nullOutputStream());
    }

    @Benchmark
    public ShveToken keyGen() {
        return key.token(symbols);
    }

    @Benchmark
    public void query(Stored stored) {
        Check.that(stored.vector.matches(stored.token), "a vector matches itself");
    }

    /** What only a query needs. */
    @State(Scope.Thread)
    public static class Stored {
        private ShveVector vector;
        private ShveToken token;

        @Setup
        public void encrypt(ShveBenchmark owner) throws IOException {
            var setup = ShveKey.setup(owner.symbols);
            try (FileChannel file = FileChannel.open(
                    Files.createTempFile("veilsearch-shve", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE)) {
                setup.writeTo(Channels.newOutputStream(file));
                vector = ShveVector.wrap(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()));
            }
            token = setup.key().token(owner.symbols);
        }
    }
}
