package org.veilsearch.sdk.internal.inbox;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.document.Wrapping;
import org.veilsearch.sdk.internal.keys.Origin;

/**
 * Numbers what one invitation sends. Each upload borrows an idle series, or starts one, and gives it back with its numbers
 * used up only if the service took them. So neither a failure nor uploads that overlap can leave a gap. Thread-safe.
 *
 * <p>In a folder, an idle series is an empty file whose name says it all, and whoever deletes the file has borrowed it.
 */
final class Numbering implements Wrapping.Origins {
    private final Origin.Sender sender;
    private final @Nullable Path folder;
    private final Pattern fileName;

    /** The idle series where there is no folder, or it cannot be written. */
    private final Deque<Idle> inMemory = new ConcurrentLinkedDeque<>();

    Numbering(Origin.Sender sender, @Nullable Path folder) {
        this.sender = sender;
        this.folder = folder;
        this.fileName = Pattern.compile(Pattern.quote(sender.id()) + "\\.([0-9a-f]{32})\\.([0-9]{1,12})");
    }

    @Override
    public void lend(int count, Consumer<IntFunction<Origin>> upload) {
        Idle series = Optional.ofNullable(inMemory.pollFirst())
                .or(this::takeFromFolder)
                .orElseGet(() -> new Idle(Ids.random(), 0));
        long used = series.used;
        try {
            upload.accept(index -> new Origin(sender, series.id, series.used + 1 + index, series.used + count));
            used += count;
        } finally {
            giveBack(new Idle(series.id, used));
        }
    }

    private Optional<Idle> takeFromFolder() {
        File[] files = folder == null ? null : folder.toFile().listFiles();
        for (File file :
                Arrays.stream(requireNonNullElse(files, new File[0])).sorted().toList()) {
            Matcher name = fileName.matcher(file.getName());
            if (name.matches() && file.delete()) {
                return Optional.of(new Idle(name.group(1), Long.parseLong(name.group(2))));
            }
        }
        return Optional.empty();
    }

    private void giveBack(Idle series) {
        try {
            if (folder != null) {
                Files.createFile(DurableFiles.createPrivateFolder(folder)
                        .resolve(sender.id() + "." + series.id + "." + series.used));
                return;
            }
        } catch (IOException e) {
            // The documents are sent. A later run starts a new series, which only hides a loss at the end of this one.
        }
        inMemory.addFirst(series);
    }

    private record Idle(String id, long used) {}
}
