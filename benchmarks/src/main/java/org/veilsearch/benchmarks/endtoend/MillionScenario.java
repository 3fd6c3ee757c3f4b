package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.lucene.util.IOUtils;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;

/** A million mails in {@code compact} and in plain Lucene. Every client of ours is a process with a heap of 256 MB. */
final class MillionScenario {
    private static final String HEAP = "256m";
    private static final String SINGLE_MARKER = "writermarker";
    private static final int MILLIS_BETWEEN_SINGLE_ADDS = 3000;
    private static final int DOWNLOADS = 3;

    private MillionScenario() {}

    static void run(Mails mails) throws IOException {
        int count = Scale.of(1_000_000);
        int different = Scale.of(30_000);
        try (Deployment deployment = new Deployment("1g", "./veilsearch")) {
            MailCopies copies =
                    MailCopies.parse(mails.first(different), deployment.folder().resolve("parsed"), count);
            List<Set<String>> terms = mails.terms(Scale.of(10_000));
            Set<String> acknowledged = build(deployment, copies);
            NewDevice device = new NewDevice(deployment, HEAP, Mails.query(terms));
            // Building took minutes, so one step's failure must not cost the figures of the others.
            IOUtils.close(
                    () -> SearchComparison.run(deployment, HEAP, terms, Scale.of(1000), Scale.of(1000)),
                    () -> compareDownloads(device, count),
                    () -> requireKept(deployment, count, acknowledged));
        }
    }

    /** Returns the ids of the single documents that another process added meanwhile. */
    private static Set<String> build(Deployment deployment, MailCopies copies) throws IOException {
        Path home = deployment.folder();
        deployment.command(HEAP, "create", "mail");
        Path luceneLog = home.resolve("lucene.log");
        Path singlesLog = home.resolve("singles.log");
        Process lucene = deployment.start(
                "1g", luceneLog, MillionScenario.class, "lucene", home, copies.parsed(), copies.count());
        Process singles = deployment.start(HEAP, singlesLog, MillionScenario.class, "singles", home);
        Figures.print(
                "add %,d mails, while Lucene does too".formatted(copies.count()),
                "%.0f s",
                deployment.run(HEAP, MillionScenario.class, "add", home, copies.parsed(), copies.count()));
        System.out.print(deployment.lastOutput());
        Files.createFile(home.resolve("added"));
        await(lucene, luceneLog);
        return await(singles, singlesLog).stream().filter(Ids::isId).collect(Collectors.toSet());
    }

    private static List<String> await(Process process, Path log) throws IOException {
        if (process.onExit().join().exitValue() != 0) {
            throw new IllegalStateException(log.getFileName() + " ends in a failure: " + Files.readString(log));
        }
        return Files.readAllLines(log);
    }

    private static void compareDownloads(NewDevice device, int count) throws IOException {
        Figures ours = new Figures();
        Figures bare = new Figures();
        for (int run = 0; run < DOWNLOADS; run++) {
            ours.add(device.firstHit());
            NewDevice.Download download = device.bareDownload();
            bare.add(download.seconds());
            if (run == 0) {
                device.printSizes(download, count);
            }
        }
        ours.printSeconds("a new device's first hit, as a whole command");
        bare.printSeconds("  the bare download");
        Figures.print("    ours against it", "%.2f times", ours.median() / bare.median());
    }

    private static void requireKept(Deployment deployment, int count, Set<String> acknowledged) throws IOException {
        DocumentCollection mail = deployment.open("mail");
        long found =
                mail.search("name:" + MailCopies.MARKER, Mails.ALL.withLimit(1)).total();
        if (found != count) {
            throw new IllegalStateException("Of " + count + " mails, " + found + " were found");
        }
        Figures.print("mails", "%,d, all found", found);
        Load.requireKept(acknowledged, mail.search(SINGLE_MARKER, Mails.ALL));
    }

    /** One of the processes that build. Takes its job, the deployment's folder, and what makes the copies. */
    public static void main(String[] arguments) throws IOException {
        Path home = Path.of(arguments[1]);
        if (arguments[0].equals("singles")) {
            addSingles(home);
            return;
        }
        MailCopies copies = new MailCopies(Path.of(arguments[2]), Integer.parseInt(arguments[3]));
        if (arguments[0].equals("lucene")) {
            LuceneIndex.Compression compression = LuceneIndex.Compression.OURS;
            LuceneIndex.write(copies, SearchComparison.luceneFolder(home, compression), compression);
            return;
        }
        try (Veilsearch client = Deployment.clientInChild().build()) {
            AddReport report = client.open("mail").addAll(copies);
            report.warnings().forEach(warning -> Figures.print("  warning", "%s", warning));
            if (!report.failures().isEmpty()) {
                throw new IllegalStateException("Some mails were not added: " + report.failures());
            }
        }
    }

    /** No query of the comparison finds these documents, which Lucene does not have. */
    private static void addSingles(Path home) throws IOException {
        try (Veilsearch client =
                Deployment.clientInChild().stateFolder(home.resolve("singles")).build()) {
            DocumentCollection mail = client.open("mail");
            for (int number = 0; !Files.exists(home.resolve("added")); number++) {
                System.out.println(mail.add(Document.ofText(SINGLE_MARKER + " " + number, SINGLE_MARKER)));
                UncheckedWaits.sleep(MILLIS_BETWEEN_SINGLE_ADDS);
            }
        }
    }
}
