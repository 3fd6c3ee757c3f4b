package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;

/** 300,000 documents, while four more processes each add one document a second. Every client has a heap of 512 MB. */
final class LargeScenario {
    private static final String HEAP = "512m";
    private static final int COPIES = 10;
    private static final int WRITERS = 4;
    private static final int MOST_SINGLE_ADDS = 3600;

    private LargeScenario() {}

    static void run(Mails mails) throws IOException {
        Path mailbox = mails.first(30_000);
        try (Deployment deployment = new Deployment("1g")) {
            Path queries = Files.write(
                    deployment.folder().resolve("queries"),
                    Mails.queries(mails.terms(10_000), 2, 2000, 2).stream()
                            .map(words -> String.join(" ", words))
                            .toList());
            deployment.command(HEAP, "create", "mail");
            Map<Path, Process> writers = new HashMap<>();
            for (int writer = 0; writer < WRITERS; writer++) {
                Path log = deployment.folder().resolve("writer" + writer);
                writers.put(log, deployment.start(HEAP, log, LargeScenario.class, "write", log));
            }
            Figures.print(
                    "add 300,000 documents", "%.0f s", deployment.run(HEAP, LargeScenario.class, "import", mailbox));
            deployment.run(HEAP, LargeScenario.class, "search", queries);
            System.out.print(deployment.lastOutput());
            Set<String> acknowledged = new HashSet<>();
            for (Map.Entry<Path, Process> writer : writers.entrySet()) {
                if (!writer.getValue().isAlive()) {
                    throw new IllegalStateException("A writer failed: " + Files.readString(writer.getKey()));
                }
                writer.getValue().destroyForcibly().onExit().join();
                Files.readAllLines(writer.getKey()).stream().filter(Ids::isId).forEach(acknowledged::add);
            }
            DocumentCollection mail = deployment.open("mail");
            Load.requireKept(acknowledged, mail.search("writermarker", Mails.ALL));
            Figures.print(
                    "  mails found",
                    "%,d",
                    mail.search("name:copy", Mails.ALL.withLimit(1)).total());
            FileSystemUtils.deleteRecursively(deployment.folder().resolve("cache"));
            Figures.print(
                    "a new device's first search, as a whole command",
                    "%.1f s",
                    deployment.command(HEAP, "search", "mail", "gas", "price"));
            deployment
                    .storedBytes()
                    .forEach((kind, bytes) -> Figures.print("  blobs of kind " + kind, "%,d bytes", bytes));
            Figures.print(
                    "  catalog", "%,d bytes", Files.size(deployment.folder().resolve("service/catalog.db")));
        }
    }

    /** One of the processes. */
    public static void main(String[] arguments) throws IOException {
        Path path = Path.of(arguments[1]);
        Veilsearch.Builder client = Deployment.clientInChild();
        DocumentCollection mail = (arguments[0].equals("write") ? client.stateFolder(Path.of(path + ".state")) : client)
                .build()
                .open("mail");
        switch (arguments[0]) {
            case "import" -> IntStream.range(0, COPIES).forEach(copy -> addCopy(mail, path, copy));
            case "search" -> search(mail, Files.readAllLines(path));
            default ->
                IntStream.range(0, MOST_SINGLE_ADDS).forEach(number -> {
                    System.out.println(mail.add(Document.ofText("note" + number, "writermarker gas price")));
                    UncheckedWaits.sleep(1000);
                });
        }
    }

    private static void addCopy(DocumentCollection mail, Path mailbox, int copy) {
        AddReport report = mail.addAll(() -> StreamSupport.stream(
                        Mails.read(mailbox).spliterator(), false)
                .map(read -> {
                    Document.Builder renamed = Document.named("copy " + copy + "/" + read.name())
                            .title(read.title())
                            .date(read.date())
                            .text(read.text())
                            .original(read.original());
                    read.fields().forEach((field, values) -> values.forEach(value -> renamed.field(field, value)));
                    return renamed.build();
                })
                .iterator());
        if (!report.failures().isEmpty() || !report.warnings().isEmpty()) {
            throw new IllegalStateException("The import had trouble: " + report.failures() + report.warnings());
        }
    }

    /** The first half warms up. */
    private static void search(DocumentCollection mail, List<String> queries) {
        queries.subList(0, queries.size() / 2).forEach(mail::search);
        Figures latency = new Figures();
        Figures hits = new Figures();
        queries.subList(queries.size() / 2, queries.size())
                .forEach(query ->
                        hits.add((double) latency.time(() -> mail.search(query)).total()));
        latency.printLatency("two words, first page with snippets");
        Figures.print("  hits", "median %.0f, 95%% under %.0f", hits.median(), hits.quantile(0.95));
    }
}
