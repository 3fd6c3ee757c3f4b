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
import org.veilsearch.core.SecretBytes;
import org.veilsearch.pre.Capsule;
import org.veilsearch.pre.Encapsulation;
import org.veilsearch.pre.PreParameters;
import org.veilsearch.pre.PrePrivateKey;
import org.veilsearch.pre.ReEncryptionKey;

/** Capsules on the default set, as the product uses them. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class PreCapsuleBenchmark {
    private final PrePrivateKey delegator = PrePrivateKey.generate(PreParameters.N1024);
    private final PrePrivateKey delegatee = PrePrivateKey.generate(PreParameters.N1024);
    private final ReEncryptionKey key = delegator.reEncryptionKeyTo(delegatee);
    private final Capsule capsule = delegator.publicKey().encapsulate().capsule();
    private final byte[] encoded = capsule.encode();
    private final Capsule reEncrypted = key.reEncrypt(capsule);

    @Benchmark
    public Encapsulation encapsulate() {
        return delegator.publicKey().encapsulate();
    }

    @Benchmark
    public Capsule reEncrypt() {
        return key.reEncrypt(capsule);
    }

    @Benchmark
    public byte[] reEncryptFromBytesToBytes() {
        return key.reEncrypt(Capsule.decode(encoded)).encode();
    }

    @Benchmark
    public SecretBytes open() {
        return delegatee.open(reEncrypted);
    }
}
