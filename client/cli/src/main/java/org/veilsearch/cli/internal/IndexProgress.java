package org.veilsearch.cli.internal;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;
import org.veilsearch.sdk.IndexListener;

/** Shows a bar while a command waits for an index to be downloaded or rebuilt. */
final class IndexProgress implements IndexListener, AutoCloseable {
    private final Supplier<Terminal> terminal;
    private final Map<Step, Progress> running = new EnumMap<>(Step.class);

    IndexProgress(Supplier<Terminal> terminal) {
        this.terminal = terminal;
    }

    @Override
    public synchronized void progress(String collection, Step step, long done, long total) {
        if (done < total) {
            running.computeIfAbsent(step, this::start).progress(done, total);
        } else {
            Progress finished = running.remove(step);
            if (finished != null) {
                finished.close();
            }
        }
    }

    /** Takes away the bar of a step that failed. */
    @Override
    public synchronized void close() {
        running.values().forEach(Progress::close);
        running.clear();
    }

    private Progress start(Step step) {
        return switch (step) {
            case DOWNLOAD -> Progress.ofBytes(terminal.get(), "Downloading the index");
            case REBUILD -> Progress.ofThings(terminal.get(), "Rebuilding the index");
        };
    }
}
