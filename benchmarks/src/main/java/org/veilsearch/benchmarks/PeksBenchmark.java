package org.veilsearch.benchmarks;

import java.nio.ByteBuffer;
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
import org.veilsearch.peks.CompactTag;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.PeksPrivateKey;
import org.veilsearch.peks.PeksPublicKey;
import org.veilsearch.peks.Trapdoor;

/** The single operations of NTRU-PEKS, with the default parameters and a new keyword each time. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 2,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
public class PeksBenchmark {
    private final PeksPrivateKey key = PeksPrivateKey.generate(NtruParameters.N1024);
    private final PeksPublicKey publicKey = key.publicKey();
    private long keywords;
    private final CompactTag tag = publicKey.tag(nextKeyword());
    private final Trapdoor trapdoor = key.trapdoor(nextKeyword());

    @Benchmark
    public byte[] tag() {
        return publicKey.tag(nextKeyword()).encode();
    }

    @Benchmark
    public Trapdoor trapdoor() {
        return key.trapdoor(nextKeyword());
    }

    @Benchmark
    public boolean test() {
        return trapdoor.test(tag);
    }

    @Benchmark
    @Measurement(iterations = 5, time = 2)
    public PeksPrivateKey keyGeneration() {
        return PeksPrivateKey.generate(NtruParameters.N1024);
    }

    private byte[] nextKeyword() {
        return ByteBuffer.allocate(Long.BYTES).putLong(keywords++).array();
    }
}
