package org.veilsearch.benchmarks;

import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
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
import org.veilsearch.benchmarks.baseline.Delegation;
import org.veilsearch.benchmarks.check.Check;

/** The re-encryption baselines. Decryption is Bob's, after one hop. Nothing is encoded or decoded. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class DelegationBenchmark {
    private static final int INPUTS = 8;

    @Param({"bbs98", "weng", "aono", "ateniese/blst", "libert-vergnaud/blst"})
    public String scheme;

    private Supplier<?> encrypt;
    private Supplier<?> reEncrypt;
    private Supplier<?> decrypt;

    @Setup
    public void makeKeys() {
        use(Delegation.named(scheme));
    }

    @Benchmark
    public Object encrypt() {
        return encrypt.get();
    }

    @Benchmark
    public Object reEncrypt() {
        return reEncrypt.get();
    }

    @Benchmark
    public Object decrypt() {
        return decrypt.get();
    }

    private <M, A, B> void use(Delegation<M, A, B> keys) {
        M message = keys.randomMessage();
        Cycle<A> originals = new Cycle<>(INPUTS, () -> keys.encrypt(message));
        B delegated = keys.reEncrypt(originals.next());
        Check.that(Delegation.same(message, keys.decryptAsBob(delegated)), "Bob reads Alice's message");
        encrypt = () -> keys.encrypt(message);
        reEncrypt = () -> keys.reEncrypt(originals.next());
        decrypt = () -> keys.decryptAsBob(delegated);
    }
}
