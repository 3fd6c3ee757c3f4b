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
import org.veilsearch.pre.PreParameters;
import org.veilsearch.pre.PrePrivateKey;
import org.veilsearch.pre.ReEncryptionKey;
import org.veilsearch.pre.UnsafeRawPre;

/** Tables 4 and 5 of the re-encryption paper. Unlike there, the times include drawing the noise. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class PreBenchmark {
    @Param
    public PreParameters set;

    private PrePrivateKey delegator;
    private PrePrivateKey delegatee;
    private ReEncryptionKey key;
    private long[] message;
    private long[] ciphertext;
    private long[] reEncrypted;

    @Setup
    public void prepare() {
        delegator = PrePrivateKey.generate(set);
        delegatee = PrePrivateKey.generate(set);
        key = delegator.reEncryptionKeyTo(delegatee);
        message = UnsafeRawPre.randomMessage(set);
        ciphertext = encrypt();
        reEncrypted = reEncrypt();
        if (!Arrays.equals(decrypt(), message)) {
            throw new IllegalStateException("The set " + set + " does not decrypt");
        }
    }

    @Benchmark
    public long[] encrypt() {
        return UnsafeRawPre.encrypt(delegator.publicKey(), message);
    }

    @Benchmark
    public long[] reEncrypt() {
        return UnsafeRawPre.reEncrypt(key, ciphertext);
    }

    @Benchmark
    public long[] decrypt() {
        return UnsafeRawPre.decrypt(delegatee, reEncrypted);
    }

    @Benchmark
    public PrePrivateKey keyGeneration() {
        return PrePrivateKey.generate(set);
    }

    @Benchmark
    public ReEncryptionKey reEncryptionKey() {
        return delegator.reEncryptionKeyTo(delegatee);
    }
}
