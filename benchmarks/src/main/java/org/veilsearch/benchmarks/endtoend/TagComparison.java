package org.veilsearch.benchmarks.endtoend;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.ring.WindowScan;
import org.veilsearch.core.internal.tags.SlotScan;
import org.veilsearch.peks.CompactTag;
import org.veilsearch.peks.ManyWordPack;
import org.veilsearch.peks.ManyWordPrivateKey;
import org.veilsearch.peks.ManyWordPublicKey;
import org.veilsearch.peks.ManyWordScanner;
import org.veilsearch.peks.ManyWordTag;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.PeksPrivateKey;
import org.veilsearch.peks.PeksPublicKey;
import org.veilsearch.peks.TagPack;
import org.veilsearch.peks.TagScanner;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.text.Metadata;

/** A mail's many-word tags beside 16 compact ones, on one core: their size, and the time to make and to scan them. */
final class TagComparison {
    private static final int KEYWORDS = 16;
    private static final int SCANS = 40;
    private static final int CACHE_LINE = 64;
    private static final int STREAMS = 8;

    private TagComparison() {}

    static void run(List<Document> mails) throws IOException {
        ManyWordPrivateKey manyWord = ManyWordPrivateKey.generate();
        PeksPrivateKey compact = PeksPrivateKey.generate(NtruParameters.N1024);
        ManyWordPublicKey manyWordKey = manyWord.publicKey();
        PeksPublicKey compactKey = compact.publicKey();
        SecretBytes salt = SecretBytes.random(Primitives.KEY_BYTES);
        Function<String, byte[]> name = term -> Primitives.prf(salt, "keyword", term.getBytes(UTF_8));
        Path oldFile = Files.createTempFile("veilsearch-tags", ".pack");
        List<ManyWordTag> tags = new ArrayList<>();
        Figures newTagging = new Figures();
        Figures oldTagging = new Figures();
        long withWord = 0;
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(oldFile))) {
            TagPack.Writer oldPack = new TagPack.Writer(out, NtruParameters.N1024, KEYWORDS * mails.size());
            for (Document mail : mails) {
                List<String> terms = Mails.ANALYSER.terms(Metadata.of(mail), mail.text()).stream()
                        .limit(Limits.KEYWORDS)
                        .toList();
                withWord += terms.contains("turbine") ? 1 : 0;
                tags.addAll(newTagging.time(
                        () -> manyWordKey.tag(terms.stream().map(name).toList())));
                for (CompactTag tag : oldTagging.time(() -> IntStream.range(0, KEYWORDS)
                        .mapToObj(i -> compactKey.tag(name.apply(terms.get(i % terms.size()))))
                        .toList())) {
                    oldPack.add(tag);
                }
            }
        }
        Figures.print(
                "tags of a mail",
                "%,d bytes, against %,d",
                tags.stream().mapToLong(tag -> tag.encode().length).sum() / mails.size(),
                KEYWORDS * compactKey.tag(new byte[1]).encode().length);
        Figures.print(
                "tagging a mail, mean",
                "%.2f ms, against %.2f ms: %.2f times",
                newTagging.mean(),
                oldTagging.mean(),
                newTagging.mean() / oldTagging.mean());

        ByteBuffer oldMemory = inMemory(oldFile);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(oldFile))) {
            ManyWordPack.Writer pack = new ManyWordPack.Writer(out);
            // Four copies are as large as the compact tags, and too large for any cache.
            for (int copy = 0; copy < 4; copy++) {
                pack.addAll(ManyWordPack.of(tags));
            }
            pack.finish();
        }
        ByteBuffer newMemory = inMemory(oldFile);
        Files.delete(oldFile);
        List<ManyWordPack> newPacks = List.of(ManyWordPack.wrap(newMemory));
        List<TagPack> oldPacks = List.of(TagPack.wrap(oldMemory));
        ManyWordScanner newScanner = new ManyWordScanner(List.of(manyWord.trapdoor(name.apply("turbine"))));
        TagScanner oldScanner = new TagScanner(List.of(compact.trapdoor(name.apply("turbine"))));
        Figures newScan = new Figures();
        Figures oldScan = new Figures();
        Figures inOrder = new Figures();
        Figures inStreams = new Figures();
        for (int round = 0; round < SCANS; round++) {
            if (newScan.time(() -> newScanner.scanOnThisThread(newPacks)).get(0).cardinality() != 4 * withWord) {
                throw new IllegalStateException("The scan finds the wrong tags");
            }
            oldScan.time(() -> oldScanner.scanOnThisThread(oldPacks));
            inOrder.time(() -> readEveryLine(newMemory, 1));
            inStreams.time(() ->
                    readEveryLine(oldMemory.slice(0, Math.min(oldMemory.limit(), newMemory.limit())), STREAMS));
        }
        double each = newScan.median() * 1000 / (4 * mails.size());
        double oldEach = oldScan.median() * 1000 / mails.size();
        Figures.print(
                "scan for each mail", "%.2f us, against %.2f us: %.1f times as fast", each, oldEach, oldEach / each);
        double scanned = 4.0
                * tags.stream()
                        .mapToLong(tag -> SlotScan.frontBytes(tag.slotCount()))
                        .sum()
                / newScan.median()
                / 1e6;
        double plain = newMemory.limit() / inOrder.median() / 1e6;
        double best = Math.max(plain, Math.min(oldMemory.limit(), newMemory.limit()) / inStreams.median() / 1e6);
        Figures.print("  of the bytes that it must read", "%.1f GB/s", scanned);
        Figures.print("  reading memory in order", "%.1f GB/s, of which it has %.0f%%", plain, 100 * scanned / plain);
        Figures.print(
                "  the faster of that and eight streams",
                "%.1f GB/s, of which it has %.0f%%",
                best,
                100 * scanned / best);
    }

    private static ByteBuffer inMemory(Path file) throws IOException {
        try (FileChannel in = FileChannel.open(file)) {
            return WindowScan.allocate((int) in.size())
                    .put(in.map(FileChannel.MapMode.READ_ONLY, 0, in.size()))
                    .flip();
        }
    }

    /** One word of each cache line is the least work that still moves all the memory. */
    private static long readEveryLine(ByteBuffer memory, int streams) {
        int length = memory.limit() / streams / CACHE_LINE * CACHE_LINE;
        long sum = 0;
        for (int at = 0; at < length && streams == 1; at += CACHE_LINE) {
            sum += memory.getLong(at);
        }
        for (int at = 0; at < length && streams > 1; at += CACHE_LINE) {
            for (int stream = 0; stream < STREAMS; stream++) {
                sum += memory.getLong(stream * length + at);
            }
        }
        return sum;
    }
}
