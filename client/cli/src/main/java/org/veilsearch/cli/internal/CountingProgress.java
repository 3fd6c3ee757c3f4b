package org.veilsearch.cli.internal;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.ProgressListener;

/** A bar that counts things, and appears only once there are some to count. */
final class CountingProgress implements ProgressListener, AutoCloseable {
    private final Terminal terminal;
    private final String task;
    private @Nullable Progress bar;
    private long shown;

    CountingProgress(Terminal terminal, String task) {
        this.terminal = terminal;
        this.task = task;
    }

    static <T> T during(Terminal terminal, String task, Function<ProgressListener, T> work) {
        try (CountingProgress progress = new CountingProgress(terminal, task)) {
            return work.apply(progress);
        }
    }

    @Override
    public void progress(long done, long total) {
        if (bar == null) {
            bar = new Progress(terminal, task, total, false);
        }
        bar.advance(done - shown);
        shown = done;
        if (done == total) {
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
