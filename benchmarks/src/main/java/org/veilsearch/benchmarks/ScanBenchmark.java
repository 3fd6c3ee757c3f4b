package org.veilsearch.benchmarks;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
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
import org.veilsearch.core.internal.ring.WindowScan;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.PeksPrivateKey;
import org.veilsearch.peks.PeksPublicKey;
import org.veilsearch.peks.TagPack;
import org.veilsearch.peks.TagScanner;

/** One core's scan of a pack of tags, beside three ways to merely read the same memory. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "-Xmx2g")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class ScanBenchmark {
    private static final int KEYWORDS = 1000;
    private static final int CACHE_LINE = 64;
    private static final int STREAMS = 8;

    @Param("200000")
    public int tags;

    private final PeksPrivateKey key = PeksPrivateKey.generate(NtruParameters.N1024);
    private ByteBuffer memory;
    private List<TagPack> packs;
    private TagScanner oneTrapdoor;
    private TagScanner fourTrapdoors;

    @Setup
    public void fill() {
        memory = pack(key.publicKey());
        packs = List.of(TagPack.wrap(memory));
        oneTrapdoor = scanner(1);
        fourTrapdoors = scanner(4);
    }

    @Benchmark
    public List<BitSet> scan() {
        return oneTrapdoor.scanOnThisThread(packs);
    }

    @Benchmark
    public List<BitSet> scanFourTrapdoors() {
        return fourTrapdoors.scanOnThisThread(packs);
    }

    @Benchmark
    public long readEveryWord() {
        long sum = 0;
        for (int at = 0; at < memory.limit(); at += Long.BYTES) {
            sum += memory.getLong(at);
        }
        return sum;
    }

    /** One word of each cache line is the least work that still moves all the memory. */
    @Benchmark
    public long readEveryLine() {
        long sum = 0;
        for (int at = 0; at < memory.limit(); at += CACHE_LINE) {
            sum += memory.getLong(at);
        }
        return sum;
    }

    /** Some processors prefetch more when several places are read side by side. */
    @Benchmark
    public long readEveryLineInStreams() {
        int length = memory.limit() / STREAMS / CACHE_LINE * CACHE_LINE;
        long sum = 0;
        for (int at = 0; at < length; at += CACHE_LINE) {
            for (int stream = 0; stream < STREAMS; stream++) {
                sum += memory.getLong(stream * length + at);
            }
        }
        return sum;
    }

    private TagScanner scanner(int trapdoors) {
        TagScanner scanner = new TagScanner(IntStream.range(0, trapdoors)
                .mapToObj(i -> key.trapdoor(keyword(i)))
                .toList());
        if (scanner.scanOnThisThread(packs).stream().anyMatch(matches -> matches.cardinality() != tags / KEYWORDS)) {
            throw new IllegalStateException("The scan finds the wrong tags");
        }
        return scanner;
    }

    private ByteBuffer pack(PeksPublicKey key) {
        ByteBuffer memory = WindowScan.allocate(
                CACHE_LINE + tags * WindowScan.rowBytes(key.parameters().degree()));
        try {
            OutputStream out = new OutputStream() {
                @Override
                public void write(int value) {
                    memory.put((byte) value);
                }

                @Override
                public void write(byte[] bytes, int offset, int length) {
                    memory.put(bytes, offset, length);
                }
            };
            TagPack.Writer writer = new TagPack.Writer(out, key.parameters(), tags);
            for (int i = 0; i < tags; i++) {
                writer.add(key.tag(keyword(i % KEYWORDS)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return memory.flip().order(ByteOrder.nativeOrder());
    }

    private static byte[] keyword(int number) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
    }
}
