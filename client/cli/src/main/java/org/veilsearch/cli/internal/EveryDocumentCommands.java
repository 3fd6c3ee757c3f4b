package org.veilsearch.cli.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.SearchOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that go through every document of a collection. */
final class EveryDocumentCommands {
    private EveryDocumentCommands() {}

    @Command(name = "verify", description = "Read and check everything that a collection stores.")
    static final class Verify extends CollectionCommand {
        @Override
        void run() {
            report(terminal(), "Verifying", "Verified", open()::verify);
        }
    }

    @Command(name = "reindex", description = "Rebuild a collection's index from its stored texts.")
    static final class Reindex extends CollectionCommand {
        @Option(
                names = "--rekey",
                description = "For a suspected leak: rotate too, so that no earlier search key finds anything.")
        boolean rekey;

        @Option(
                names = "--originals",
                description = "First read each original again, for the text and fields that this release finds.")
        boolean originals;

        @Override
        void run() {
            DocumentCollection collection = open();
            if (originals) {
                report(
                        terminal(),
                        "Reading",
                        "Read",
                        listener -> collection.readOriginalsAgain(
                                (stored, original) -> Ingest.read(stored.fileName(), "", original, stored.date()),
                                listener));
            }
            report(terminal(), "Reindexing", "Reindexed", rekey ? collection.access()::rekey : collection::reindex);
        }
    }

    @Command(name = "export", description = "Write originals below a folder. No file is overwritten.")
    @SuppressWarnings("NullAway.Init")
    static final class Export extends CollectionCommand {
        @Parameters(index = "1", paramLabel = "DIR")
        Path folder;

        @Option(
                names = "--query",
                paramLabel = "Q",
                description = "Only this query's hits, with a manifest.csv that lists them.")
        @Nullable
        String query;

        @Override
        void run() {
            DocumentCollection collection = open();
            if (query == null) {
                report(terminal(), "Exporting", "Exported", listener -> collection.export(folder, listener));
                return;
            }
            Query hits = Query.parse(query);
            new HitPrinter(terminal())
                    .printCaveats(
                            collection,
                            name,
                            collection.search(hits, SearchOptions.defaults().withSnippets(false)));
            report(terminal(), "Exporting", "Exported", listener -> collection.export(hits, folder, listener));
        }
    }

    private static void report(Terminal terminal, String doing, String done, Function<ProgressListener, Report> work) {
        Report report = Progress.counting(terminal, doing, work);
        List<String> problems = report.problems();
        problems.forEach(terminal::error);
        terminal.print(done + " " + Terminal.count(report.documents(), "document")
                + (problems.isEmpty() ? "" : ", and found " + Terminal.count(problems.size(), "problem")));
    }
}
