package org.veilsearch.cli.internal;

import java.util.function.Supplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Shows that long work goes on: a bar on a terminal, and elsewhere a line now and then. */
final class Progress implements AutoCloseable {
    private static final int WIDTH = 78;
    private static final int REDRAW_MILLIS = 250;
    private static final int LOG_MILLIS = 10_000;

    private final Terminal terminal;
    private final long started = System.nanoTime();
    private final ProgressBar bar;
    private volatile boolean closed;

    /** The total is in bytes, or negative if it is unknown. */
    Progress(Terminal terminal, String task, long total) {
        this(terminal, task, total, total >= 1 << 20);
    }

    Progress(Terminal terminal, String task, long total, boolean inMebibytes) {
        this.terminal = terminal;
        ProgressBarBuilder builder = new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(total < 0 ? -1 : Math.max(1, total))
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(terminal.isInteractive() ? REDRAW_MILLIS : LOG_MILLIS)
                .continuousUpdate()
                .hideEta()
                .setConsumer(new DelegatingProgressBarConsumer(this::show, WIDTH));
        this.bar = (inMebibytes ? builder.setUnit(" MiB", 1 << 20) : builder).build();
    }

    static <T> T during(Terminal terminal, String task, Supplier<T> work) {
        Progress progress = new Progress(terminal, task, -1);
        try (progress) {
            return work.get();
        }
    }

    void advance(long bytes) {
        bar.stepBy(bytes);
    }

    void say(String message) {
        bar.setExtraMessage(message);
    }

    @Override
    public void close() {
        closed = true;
        bar.close();
        terminal.status("");
    }

    private void show(String line) {
        long millis = (System.nanoTime() - started) / 1_000_000;
        if (closed || millis < (terminal.isInteractive() ? REDRAW_MILLIS : LOG_MILLIS / 2)) {
            return;
        }
        if (terminal.isInteractive()) {
            terminal.status(line);
        } else {
            terminal.note(line.strip());
        }
    }
}
