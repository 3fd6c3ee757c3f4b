package org.veilsearch.cli.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.ingest.Omission;
import org.veilsearch.ingest.Selection;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;

/** Reads paths into a collection, and tells the user what is being read and what is left out. */
final class FileAdder implements Ingest.Listener {
    private final Terminal terminal;
    private final Ingest files;
    private final Progress progress;
    private final long totalBytes;
    private long read;
    private long skipped;
    private long unselected;
    private String atHand = "";

    /** Checks the paths, so that a typing error shows before any passphrase is asked for. */
    FileAdder(Terminal terminal, String task, List<Path> paths, Selection selection) {
        this.terminal = terminal;
        this.progress = Progress.ofBytes(terminal, task);
        this.files = Ingest.of(paths, selection, this);
        this.totalBytes = files.totalBytes();
    }

    /** For bytes that are no file. */
    FileAdder(Terminal terminal, String task, String name, Document.Original bytes) {
        this.terminal = terminal;
        this.progress = Progress.ofBytes(terminal, task);
        this.files = Ingest.ofBytes(List.of(Map.entry(name, bytes)), this);
        this.totalBytes = files.totalBytes();
    }

    Ingest files() {
        return files;
    }

    AddReport run(AddOptions options, BiFunction<Iterable<Document>, AddOptions, AddReport> add) {
        AddPrinter printer = new AddPrinter(terminal, options.dryRun());
        AddReport report;
        try (progress) {
            progress.progress(0, totalBytes);
            report = add.apply(files, printer.listeningTo(options));
        }
        if (unselected > 0) {
            terminal.note("note: Left out " + Terminal.count(unselected, "excluded or hidden path"));
        }
        printer.summarise(report, skipped);
        return report;
    }

    @Override
    public void reading(String name) {
        atHand = Terminal.safe(name);
        progress.progress(read, totalBytes, atHand);
    }

    @Override
    public void leftOut(Omission omission) {
        if (omission.cause() == Omission.Cause.EXCLUDED || omission.cause() == Omission.Cause.HIDDEN) {
            unselected++;
        } else {
            terminal.note("note: " + omission.name() + " was left out: " + omission.reason());
        }
    }

    @Override
    public void bytesRead(long moreBytes) {
        read += moreBytes;
        progress.progress(read, totalBytes, read >= totalBytes ? "indexing" : atHand);
    }

    @Override
    public void skipped(String name, String reason) {
        skipped++;
        terminal.error(name + " was not stored: " + reason);
    }
}
