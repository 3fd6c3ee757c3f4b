package org.veilsearch.cli.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;

/** Reads paths into a collection, and tells the user of each document that needs a word. */
final class Adding implements Ingest.Listener {
    private final Terminal terminal;
    private final Ingest files;
    private @Nullable Progress progress;
    private long read;
    private long skipped;

    /** Checks the paths, so that a typing error shows before any passphrase is asked for. */
    Adding(Terminal terminal, List<Path> paths) {
        this.terminal = terminal;
        this.files = Ingest.of(paths, this);
    }

    /** Returns the exit status. */
    int run(String verb, BiFunction<Iterable<Document>, AddOptions, AddReport> add) {
        AddReport report;
        try (Progress bar = new Progress(terminal, verb, files.totalBytes())) {
            progress = bar;
            report = add.apply(files, reporting(terminal));
        }
        return summarise(terminal, report, skipped);
    }

    static AddOptions reporting(Terminal terminal) {
        return AddOptions.defaults().withListener(outcome -> {
            if (outcome.status() == AddOutcome.Status.FAILED) {
                terminal.note("error: " + outcome.name() + " was not stored: "
                        + outcome.problem().orElseThrow());
                return;
            }
            if (outcome.status() == AddOutcome.Status.REPLACED) {
                terminal.note(outcome.name() + " replaced its earlier version");
            }
            outcome.problem()
                    .ifPresent(problem -> terminal.note("warning: " + outcome.name()
                            + " is stored, but its text is not fully searchable: " + problem));
        });
    }

    static int summarise(Terminal terminal, AddReport report, long skipped) {
        report.warnings().forEach(warning -> terminal.note("warning: " + warning));
        long failed = skipped + report.count(AddOutcome.Status.FAILED);
        terminal.print("Added " + Terminal.count(report.count(AddOutcome.Status.ADDED), "document")
                + ifAny(report.count(AddOutcome.Status.REPLACED), "replaced")
                + ifAny(report.count(AddOutcome.Status.UNCHANGED), "unchanged")
                + ifAny(failed, "not stored"));
        return failed == 0 ? RootCommand.DONE : RootCommand.FAILED;
    }

    @Override
    public void bytesRead(long moreBytes) {
        read += moreBytes;
        if (progress != null) {
            progress.advance(moreBytes);
            progress.say(read >= files.totalBytes() ? "indexing" : "");
        }
    }

    @Override
    public void skipped(String name, String reason) {
        skipped++;
        terminal.note("error: " + name + " was not stored: " + reason);
    }

    private static String ifAny(long count, String what) {
        return count == 0 ? "" : String.format(Locale.ROOT, ", %,d %s", count, what);
    }
}
