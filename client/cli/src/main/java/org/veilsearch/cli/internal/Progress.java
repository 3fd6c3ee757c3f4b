package org.veilsearch.cli.internal;

import java.util.function.Function;
import java.util.function.Supplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.ProgressListener;

/** Shows that long work goes on, from its first report: a bar on a terminal, and elsewhere a line now and then. */
final class Progress implements ProgressListener, AutoCloseable {
    private static final int WIDTH = 78;
    private static final int REDRAW_MILLIS = 250;
    private static final int LOG_MILLIS = 10_000;
    private static final int MEBIBYTE = 1 << 20;

    private final Terminal terminal;
    private final String task;
    private final boolean countsBytes;
    private volatile @Nullable ProgressBar bar;
    private volatile boolean closed;

    private Progress(Terminal terminal, String task, boolean countsBytes) {
        this.terminal = terminal;
        this.task = task;
        this.countsBytes = countsBytes;
    }

    /** A bar of bytes stays until it is closed, because work such as indexing may follow the last byte. */
    static Progress ofBytes(Terminal terminal, String task) {
        return new Progress(terminal, task, true);
    }

    /** A bar of things goes away whenever the count is complete. */
    static Progress ofThings(Terminal terminal, String task) {
        return new Progress(terminal, task, false);
    }

    /** Runs work that counts things. */
    static <T> T counting(Terminal terminal, String task, Function<ProgressListener, T> work) {
        try (Progress progress = ofThings(terminal, task)) {
            return work.apply(progress);
        }
    }

    /** Runs work that cannot say how far it has come. */
    static <T> T during(Terminal terminal, String task, Supplier<T> work) {
        return counting(terminal, task, listener -> {
            listener.progress(0, -1);
            return work.get();
        });
    }

    @Override
    public void progress(long done, long total) {
        progress(done, total, "");
    }

    void progress(long done, long total, String remark) {
        if (closed) {
            return;
        } else if (bar == null) {
            bar = newBar(total);
            terminal.bars.push(this);
        }
        bar.stepTo(done).setExtraMessage(remark);
        if (done == total && !countsBytes) {
            removeBar();
        }
    }

    @Override
    public void close() {
        closed = true;
        removeBar();
    }

    private void removeBar() {
        ProgressBar finished = bar;
        bar = null;
        if (finished != null) {
            finished.close();
            terminal.bars.remove(this);
            terminal.status("");
        }
    }

    private ProgressBar newBar(long total) {
        ProgressBarBuilder builder = new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(total < 0 ? -1 : Math.max(1, total))
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(terminal.isInteractive() ? REDRAW_MILLIS : LOG_MILLIS)
                .continuousUpdate()
                .hideEta()
                .setConsumer(new DelegatingProgressBarConsumer(this::show, WIDTH));
        return (countsBytes && total >= MEBIBYTE ? builder.setUnit(" MiB", MEBIBYTE) : builder).build();
    }

    /** Work that ends quickly shows nothing, and work that waits for other work shows only the other's bar. */
    private void show(String line) {
        ProgressBar shown = bar;
        long millis = shown == null || !equals(terminal.bars.peek())
                ? 0
                : shown.getTotalElapsed().toMillis();
        if (terminal.isInteractive() && millis >= REDRAW_MILLIS) {
            terminal.status(line);
        } else if (millis >= LOG_MILLIS / 2) {
            terminal.note(line.strip());
        }
    }
}
