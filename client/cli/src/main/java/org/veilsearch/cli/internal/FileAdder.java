package org.veilsearch.cli.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;

/** Reads paths into a collection, and tells the user what was replaced, left out or only partly read. */
final class FileAdder implements Ingest.Listener {
    private final Terminal terminal;
    private final Ingest files;
    private final Progress progress;
    private final long totalBytes;
    private long read;
    private long skipped;

    /** Checks the paths, so that a typing error shows before any passphrase is asked for. */
    FileAdder(Terminal terminal, String task, List<Path> paths) {
        this.terminal = terminal;
        this.progress = Progress.ofBytes(terminal, task);
        this.files = Ingest.of(paths, this);
        this.totalBytes = files.totalBytes();
    }

    void run(BiFunction<Iterable<Document>, AddOptions, AddReport> add) {
        AddReport report;
        try (progress) {
            progress.progress(0, totalBytes);
            report = add.apply(files, reporting(terminal));
        }
        summarise(terminal, report, skipped);
    }

    static AddOptions reporting(Terminal terminal) {
        return AddOptions.defaults().withListener(outcome -> {
            if (outcome.status() == AddOutcome.Status.FAILED) {
                terminal.error(
                        outcome.name() + " was not stored: " + outcome.problem().orElseThrow());
                return;
            }
            if (outcome.status() == AddOutcome.Status.REPLACED) {
                terminal.note(outcome.name() + " replaced its earlier version");
            }
            outcome.problem()
                    .ifPresent(problem -> terminal.warn(
                            outcome.name() + " is stored, but its text is not fully searchable: " + problem));
        });
    }

    static void summarise(Terminal terminal, AddReport report, long skipped) {
        report.warnings().forEach(terminal::warn);
        long failed = skipped + report.count(AddOutcome.Status.FAILED);
        terminal.print("Added " + Terminal.count(report.count(AddOutcome.Status.ADDED), "document")
                + ifAny(report.count(AddOutcome.Status.REPLACED), "replaced")
                + ifAny(report.count(AddOutcome.Status.UNCHANGED), "unchanged")
                + ifAny(failed, "not stored"));
    }

    @Override
    public void bytesRead(long moreBytes) {
        read += moreBytes;
        progress.progress(read, totalBytes, read >= totalBytes ? "indexing" : "");
    }

    @Override
    public void skipped(String name, String reason) {
        skipped++;
        terminal.error(name + " was not stored: " + reason);
    }

    private static String ifAny(long count, String what) {
        return count == 0 ? "" : String.format(Locale.ROOT, ", %,d %s", count, what);
    }
}
