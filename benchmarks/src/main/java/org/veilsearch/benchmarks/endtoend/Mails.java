package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Metadata;

/** The first so many mails of a corpus, as one mailbox, and seeded words from them. */
final class Mails implements AutoCloseable {
    static final Analyser ANALYSER = Analyser.ofVersion(Analyser.LATEST);

    static final SearchOptions ALL = SearchOptions.defaults().withLimit(0).withSnippets(false);

    private final Path corpus;
    private final Path folder = Files.createTempDirectory("veilsearch-mails");

    Mails(Path corpus) throws IOException {
        this.corpus = corpus;
    }

    static Ingest read(Path mailbox) {
        return Ingest.of(List.of(mailbox), (name, reason) -> {
            throw new IllegalStateException(name + ": " + reason);
        });
    }

    Path first(int count) throws IOException {
        Path mailbox = folder.resolve(count + ".mbox.gz");
        if (Files.exists(mailbox)) {
            return mailbox;
        }
        int seen = 0;
        try (Stream<Path> files = Files.list(corpus);
                PrintWriter out = new PrintWriter(
                        new GZIPOutputStream(Files.newOutputStream(mailbox)), false, StandardCharsets.ISO_8859_1)) {
            for (Path part : files.filter(file -> file.toString().endsWith(".mbox.gz"))
                    .sorted()
                    .toList()) {
                try (InputStream in = new GZIPInputStream(Files.newInputStream(part))) {
                    for (String mail :
                            new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).split("(?md)^(?=From )", 0)) {
                        if (++seen <= count) {
                            out.print(mail);
                        }
                    }
                }
                if (seen >= count) {
                    return mailbox;
                }
            }
        }
        throw new IllegalArgumentException(corpus + " has " + seen + " mails, and this needs " + count);
    }

    /** The terms of each of the first mails. */
    List<Set<String>> terms(int count) throws IOException {
        return StreamSupport.stream(read(first(count)).spliterator(), false)
                .map(mail -> ANALYSER.terms(Metadata.of(mail), mail.text()))
                .toList();
    }

    /** Queries of different words, drawn evenly from those of one random mail. So common words are common in them. */
    static List<List<String>> queries(List<? extends Collection<String>> terms, int words, int count, long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> {
                    List<String> own = terms.get(random.nextInt(terms.size())).stream()
                            .filter(term -> term.matches("[a-z]+"))
                            .sorted()
                            .collect(Collectors.toCollection(ArrayList::new));
                    Collections.shuffle(own, random);
                    return List.copyOf(own.subList(0, Math.min(words, own.size())));
                })
                .filter(query -> query.size() == words)
                .limit(count)
                .toList();
    }

    /** One query of two words that has a hit. */
    static String query(List<Set<String>> terms) {
        return String.join(" ", queries(terms, 2, 1, 1).get(0));
    }

    @Override
    public void close() throws IOException {
        FileSystemUtils.deleteRecursively(folder);
    }
}
