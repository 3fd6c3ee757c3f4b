package org.veilsearch.benchmarks;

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
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.EncryptedBit;
import org.veilsearch.fhe.EncryptedInteger;
import org.veilsearch.fhe.EvaluationKey;
import org.veilsearch.fhe.FheParameters;

/** Gates and 32-bit arithmetic of FINAL on one thread, with the default parameters. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class FheBenchmark {
    private final ClientKey client = ClientKey.generate(FheParameters.G);
    private final EvaluationKey server = client.generateEvaluationKey();
    private final EncryptedInteger x = client.encrypt(123_456_789, 32);
    private final EncryptedInteger y = client.encrypt(987_654_321, 32);

    @Benchmark
    public EncryptedBit nand() {
        return server.nand(x.bit(0), y.bit(0));
    }

    @Benchmark
    public EncryptedBit lessThan() {
        return server.integers(1).lessThan(x, y);
    }

    @Benchmark
    public EncryptedInteger add() {
        return server.integers(1).add(x, y);
    }

    @Benchmark
    public EncryptedInteger multiply() {
        return server.integers(1).multiply(x, y);
    }
}
