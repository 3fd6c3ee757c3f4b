package org.veilsearch.cli.internal;

import java.util.Locale;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;

/** Tells the user what an add did with each document, or would do, and sums it up. */
record AddPrinter(Terminal terminal, boolean dryRun) {
    AddOptions listeningTo(AddOptions options) {
        return options.withListener(this::print);
    }

    void summarise(AddReport report, long skipped) {
        report.warnings().forEach(terminal::warn);
        terminal.print((dryRun ? "Would add " : "Added ")
                + Terminal.count(report.count(AddOutcome.Status.ADDED), "document")
                + ifAny(report.count(AddOutcome.Status.REPLACED), "replaced")
                + ifAny(report.count(AddOutcome.Status.UPDATED), "updated")
                + ifAny(report.count(AddOutcome.Status.VANISHED), "gone")
                + ifAny(report.count(AddOutcome.Status.OVERTAKEN), "overtaken")
                + ifAny(report.count(AddOutcome.Status.UNCHANGED), "unchanged")
                + ifAny(skipped + report.count(AddOutcome.Status.FAILED), "not stored"));
    }

    private void print(AddOutcome outcome) {
        String name = outcome.name();
        if (outcome.status() == AddOutcome.Status.FAILED) {
            terminal.error(name + " was not stored: " + outcome.problem().orElseThrow());
        } else if (dryRun) {
            printPlan(outcome);
        } else {
            switch (outcome.status()) {
                case REPLACED -> terminal.note(name + " replaced its earlier version");
                case VANISHED -> terminal.note(name + " is gone from its folder, and is now an earlier version");
                case OVERTAKEN ->
                    terminal.note(name
                            + " was stored by another add after this one read it, so this one's is an earlier version");
                default -> {}
            }
            outcome.problem()
                    .ifPresent(problem ->
                            terminal.warn(name + " is stored, but its text is not fully searchable: " + problem));
        }
    }

    private void printPlan(AddOutcome outcome) {
        switch (outcome.status()) {
            case ADDED -> terminal.print(Terminal.columns("add    ", outcome.name()));
            case REPLACED -> terminal.print(Terminal.columns("replace", outcome.name()));
            case UPDATED -> terminal.print(Terminal.columns("update ", outcome.name()));
            case VANISHED -> terminal.print(Terminal.columns("gone   ", outcome.name()));
            default -> {}
        }
    }

    private static String ifAny(long count, String what) {
        return count == 0 ? "" : String.format(Locale.ROOT, ", %,d %s", count, what);
    }
}
