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
import org.veilsearch.peks.CompactTag;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.PaperTag;
import org.veilsearch.peks.PeksPrivateKey;
import org.veilsearch.peks.PeksPublicKey;
import org.veilsearch.peks.Trapdoor;

/** The single operations of NTRU-PEKS, with a new keyword each time. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 2,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class PeksBenchmark {
    @Param("N1024")
    public NtruParameters set;

    private final Keywords keywords = new Keywords();
    private PeksPrivateKey key;
    private PeksPublicKey publicKey;
    private CompactTag tag;
    private PaperTag paperTag;
    private Trapdoor trapdoor;

    @Setup
    public void makeKeys() {
        key = PeksPrivateKey.generate(set);
        publicKey = key.publicKey();
        tag = publicKey.tag(keywords.next());
        paperTag = publicKey.paperTag(keywords.next());
        trapdoor = key.trapdoor(keywords.next());
    }

    @Benchmark
    public byte[] paperTag() {
        return publicKey.paperTag(keywords.next()).encode();
    }

    @Benchmark
    public boolean testPaperTag() {
        return trapdoor.test(paperTag);
    }

    @Benchmark
    public byte[] tag() {
        return publicKey.tag(keywords.next()).encode();
    }

    @Benchmark
    public Trapdoor trapdoor() {
        return key.trapdoor(keywords.next());
    }

    @Benchmark
    public boolean test() {
        return trapdoor.test(tag);
    }

    @Benchmark
    @Measurement(iterations = 5, time = 2)
    public PeksPrivateKey keyGeneration() {
        return PeksPrivateKey.generate(set);
    }
}
