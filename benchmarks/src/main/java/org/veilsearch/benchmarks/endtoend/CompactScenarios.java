package org.veilsearch.benchmarks.endtoend;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.SearchOptions;

/** The default scheme: import against Lucene, size, latency, growth and a large file. */
final class CompactScenarios {
    private static final int RUNS = 5;
    private static final int WARM_UP_QUERIES = 3000;
    private static final int QUERIES = 1000;

    private CompactScenarios() {}

    static void importAndSearch(Mails mails) throws IOException {
        Path mailbox = mails.first(10_000);
        try (Deployment deployment = new Deployment("1g")) {
            Figures ours = new Figures();
            Figures lucene = new Figures();
            for (int run = 0; run < RUNS; run++) {
                deployment.command("1g", "create", "mail" + run);
                ours.add(deployment.command("1g", "add", "mail" + run, mailbox));
                lucene.add(deployment.run(
                        "1g", LuceneImport.class, mailbox, deployment.folder().resolve("lucene" + run)));
            }
            ours.printSeconds("add 10,000 mails");
            lucene.printSeconds("plain Lucene");
            Figures.print("add against Lucene", "%.2f times", ours.median() / lucene.median());
            List<Set<String>> terms = mails.terms(10_000);
            long pairs = terms.stream().mapToLong(Set::size).sum();
            Figures.print(
                    "index with padding and tables",
                    "%.1f bytes for each of %,d pairs",
                    (double) deployment.indexBytes() / RUNS / pairs,
                    pairs);
            deployment
                    .storedBytes()
                    .forEach((kind, bytes) -> Figures.print("  blobs of kind " + kind, "%,d bytes", bytes / RUNS));
            DocumentCollection collection = deployment.open("mail0");
            latency(collection, terms, SearchOptions.defaults()).printLatency("two words, first page with snippets");
            latency(collection, terms, SearchOptions.defaults().withSnippets(false))
                    .printLatency("two words, first page without");
        }
    }

    static void scale(Mails mails) throws IOException {
        List<Set<String>> terms = mails.terms(3000);
        try (Deployment deployment = new Deployment("512m")) {
            Map<Integer, Figures> adds = new TreeMap<>(Map.of(3000, new Figures(), 30_000, new Figures()));
            for (int run = 0; run < 3; run++) {
                for (Map.Entry<Integer, Figures> size : adds.entrySet()) {
                    String name = size.getKey() + "-" + run;
                    deployment.command("512m", "create", name);
                    size.getValue().add(deployment.command("512m", "add", name, mails.first(size.getKey())));
                }
            }
            for (Map.Entry<Integer, Figures> size : adds.entrySet()) {
                size.getValue().printSeconds("add " + size.getKey() + " mails, heaps of 512 MB");
                latency(deployment.open(size.getKey() + "-0"), terms, SearchOptions.defaults())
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

    private static Figures latency(DocumentCollection collection, List<Set<String>> terms, SearchOptions options) {
        Mails.queries(terms, 2, WARM_UP_QUERIES, 1)
                .forEach(words -> collection.search(String.join(" ", words), options));
        Figures latency = new Figures();
        for (List<String> words : Mails.queries(terms, 2, QUERIES, 2)) {
            if (latency.time(() -> collection.search(String.join(" ", words), options))
                            .total()
                    == 0) {
                throw new IllegalStateException("The words of one mail found nothing: " + words);
            }
        }
        return latency;
    }
}
