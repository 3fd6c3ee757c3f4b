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
final class WholeCommands {
    private WholeCommands() {}

    @Command(name = "verify", description = "Read and check everything that a collection stores.")
    static final class Verify extends CollectionCommand {
        @Override
        int run() {
            return report(terminal(), "Verifying", "Verified", open()::verify);
        }
    }

    @Command(name = "reindex", description = "Rebuild a collection's index from its stored texts.")
    static final class Reindex extends CollectionCommand {
        @Option(
                names = "--rekey",
                description = "For a suspected leak: rotate too, so that no earlier search key finds anything.")
        boolean rekey;

        @Override
        int run() {
            DocumentCollection collection = open();
            return report(
                    terminal(),
                    "Reindexing",
                    "Reindexed",
                    listener -> rekey ? collection.access().rekey(listener) : collection.reindex(listener));
        }
    }

    @Command(name = "export", description = "Write all originals below a folder. No file is overwritten.")
    @SuppressWarnings("NullAway.Init")
    static final class Export extends CollectionCommand {
        @Parameters(index = "1", paramLabel = "DIR")
        Path folder;

        @Override
        int run() {
            DocumentCollection collection = open();
            return report(terminal(), "Exporting", "Exported", listener -> collection.export(folder, listener));
        }
    }

    private static int report(Terminal terminal, String doing, String done, Function<ProgressListener, Report> work) {
        Report report = CountingProgress.during(terminal, doing, work);
        List<String> problems = report.problems();
        problems.forEach(problem -> terminal.note("error: " + problem));
        terminal.print(done + " " + Terminal.count(report.documents(), "document")
                + (problems.isEmpty() ? "" : ", and found " + Terminal.count(problems.size(), "problem")));
        return problems.isEmpty() ? RootCommand.DONE : RootCommand.FAILED;
    }
}
