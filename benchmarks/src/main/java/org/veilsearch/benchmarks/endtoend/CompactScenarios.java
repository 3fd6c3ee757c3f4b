package org.veilsearch.benchmarks.endtoend;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.sdk.DocumentCollection;

/** The default scheme: import against Lucene, size, latency, growth and a large file. */
final class CompactScenarios {
    private static final int RUNS = 3;
    private static final int WARM_UP_QUERIES = 3000;
    private static final int QUERIES = 1000;

    private CompactScenarios() {}

    static void againstLucene(Mails mails) throws IOException {
        int count = Scale.of(10_000);
        try (Deployment deployment = new Deployment("1g")) {
            compareAdds(deployment, mails.first(count), count);
            List<Set<String>> terms = mails.terms(count);
            SearchComparison.run(deployment, "1g", terms, Scale.of(WARM_UP_QUERIES), Scale.of(QUERIES));
            NewDevice device = new NewDevice(deployment, "1g", Mails.query(terms));
            device.firstHit();
            device.printSizes(device.bareDownload(), count);
        }
    }

    /** The last run leaves the collection {@code mail} and the plain indexes. */
    private static void compareAdds(Deployment deployment, Path mailbox, int count) throws IOException {
        Figures ours = new Figures();
        Map<LuceneIndex.Compression, Figures> peers = new EnumMap<>(LuceneIndex.Compression.class);
        for (int run = 1; run <= RUNS; run++) {
            String name = run == RUNS ? "mail" : "mail" + run;
            deployment.command("1g", "create", name);
            ours.add(deployment.command("1g", "add", name, mailbox));
            for (LuceneIndex.Compression compression : LuceneIndex.Compression.values()) {
                Path folder = SearchComparison.luceneFolder(deployment.folder(), compression);
                FileSystemUtils.deleteRecursively(folder);
                peers.computeIfAbsent(compression, unused -> new Figures())
                        .add(deployment.run("1g", LuceneIndex.class, mailbox, folder, compression));
            }
        }
        ours.printSeconds("add %,d mails".formatted(count));
        peers.forEach((compression, lucene) -> {
            lucene.printSeconds("  " + compression.label);
            Figures.print("    ours against it", "%.2f times", ours.median() / lucene.median());
        });
    }

    static void scale(Mails mails) throws IOException {
        List<Set<String>> terms = mails.terms(3000);
        try (Deployment deployment = new Deployment("512m")) {
            Map<Integer, Figures> adds = new TreeMap<>(Map.of(3000, new Figures(), 30_000, new Figures()));
            for (int run = 0; run < RUNS; run++) {
                for (Map.Entry<Integer, Figures> size : adds.entrySet()) {
                    String name = size.getKey() + "-" + run;
                    deployment.command("512m", "create", name);
                    size.getValue().add(deployment.command("512m", "add", name, mails.first(size.getKey())));
                }
            }
            for (Map.Entry<Integer, Figures> size : adds.entrySet()) {
                size.getValue().printSeconds("add " + size.getKey() + " mails, heaps of 512 MB");
                latency(deployment.open(size.getKey() + "-0"), terms)
                        .printLatency("  two words, first page with snippets");
            }
            Figures.print(
                    "30,000 against 3,000",
                    "%.1f times",
                    requireNonNull(adds.get(30_000)).median()
                            / requireNonNull(adds.get(3000)).median());
        }
    }

    static void largeFile() throws IOException {
        try (Deployment deployment = new Deployment("256m")) {
            Path file = deployment.folder().resolve("large.bin");
            Path copy = deployment.folder().resolve("copy.bin");
            RandomStream random = RandomStream.fresh();
            try (OutputStream out = Files.newOutputStream(file)) {
                // A little over 2 GiB, so that no 32-bit length can pass.
                for (int mebibyte = 0; mebibyte < 2050; mebibyte++) {
                    out.write(random.nextBytes(1 << 20));
                }
            }
            deployment.command("256m", "create", "files");
            double in = deployment.command("256m", "add", "files", file);
            double out = deployment.command("256m", "get", "files", "large.bin", "-o", copy);
            if (Files.mismatch(file, copy) >= 0) {
                throw new IllegalStateException("The file came back with other bytes");
            }
            Figures.print("2,050 MiB, heaps of 256 MB", "in %.1f s, out %.1f s, same bytes", in, out);
        }
    }

    private static Figures latency(DocumentCollection collection, List<Set<String>> terms) {
        Mails.queries(terms, 2, WARM_UP_QUERIES, 1).forEach(words -> collection.search(String.join(" ", words)));
        Figures latency = new Figures();
        for (List<String> words : Mails.queries(terms, 2, QUERIES, 2)) {
            if (latency.time(() -> collection.search(String.join(" ", words))).total() == 0) {
                throw new IllegalStateException("The words of one mail found nothing: " + words);
            }
        }
        return latency;
    }
}
