package org.veilsearch.cli.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Report;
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

        @Override
        void run() {
            DocumentCollection collection = open();
            report(terminal(), "Reindexing", "Reindexed", rekey ? collection.access()::rekey : collection::reindex);
        }
    }

    @Command(name = "export", description = "Write all originals below a folder. No file is overwritten.")
    @SuppressWarnings("NullAway.Init")
    static final class Export extends CollectionCommand {
        @Parameters(index = "1", paramLabel = "DIR")
        Path folder;

        @Override
        void run() {
            DocumentCollection collection = open();
            report(terminal(), "Exporting", "Exported", listener -> collection.export(folder, listener));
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
