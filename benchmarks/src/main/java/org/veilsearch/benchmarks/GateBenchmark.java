package org.veilsearch.benchmarks;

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
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.EncryptedBit;
import org.veilsearch.fhe.EvaluationKey;
import org.veilsearch.fhe.FheParameters;

/** A chain of NAND gates on each set of FINAL, each gate on the two outputs before it. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class GateBenchmark {
    @Param
    public FheParameters set;

    private EvaluationKey server;
    private EncryptedBit older;
    private EncryptedBit newer;

    @Setup
    public void makeKeys() {
        ClientKey client = ClientKey.generate(set);
        server = client.generateEvaluationKey();
        older = client.encrypt(true);
        newer = client.encrypt(true);
        Check.that(!client.decrypt(nand()) && client.decrypt(nand()), "gates give the right bits");
    }

    @Benchmark
    public EncryptedBit nand() {
        EncryptedBit output = server.nand(older, newer);
        older = newer;
        newer = output;
        return output;
    }
}
