package org.veilsearch.cli.internal;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A bar that appears only if a ranked search has new documents to audit. */
final class AuditProgress implements BiConsumer<Long, Long>, AutoCloseable {
    private final Terminal terminal;
    private @Nullable Progress bar;
    private long shown;

    AuditProgress(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void accept(Long done, Long total) {
        if (bar == null) {
            bar = new Progress(terminal, "Auditing new documents", total, false);
        }
        bar.advance(done - shown);
        shown = done;
        if (done.equals(total)) {
            close();
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
        bar = null;
        shown = 0;
    }
}
