package org.veilsearch.sdk.internal.state;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.DurableFiles;

/**
 * The files in which a client notes what it has seen. What cannot be written, or has no folder, is kept in memory: a
 * full disk must neither stop reading nor turn an acknowledged write into a failure. Thread-safe.
 */
final class MarkFiles {
    /** File locks are held by the process, so its threads must take turns first. */
    private static final Object WRITER = new Object();

    private final @Nullable Path folder;
    private final Map<String, byte[]> unwritten = new ConcurrentHashMap<>();
    private boolean warned;

    MarkFiles(@Nullable Path folder) {
        this.folder = folder;
    }

    Optional<byte[]> read(String name) throws IOException {
        byte[] held = unwritten.get(name);
        if (held != null || folder == null) {
            return Optional.ofNullable(held);
        }
        try {
            return Optional.of(Files.readAllBytes(folder.resolve(name)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            if (Files.isDirectory(folder)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** Replaces a file by what the supplier gives, if anything. Meanwhile no other process changes any of the files. */
    void update(String name, Supplier<Optional<byte[]>> content) {
        synchronized (WRITER) {
            try {
                if (folder != null) {
                    write(folder, name, content);
                    return;
                }
            } catch (IOException e) {
                warnOnce(e);
            }
            content.get().ifPresent(bytes -> unwritten.put(name, bytes));
        }
    }

    String describe(String name) {
        return folder == null ? name : folder.resolve(name).toString();
    }

    private void write(Path root, String name, Supplier<Optional<byte[]>> content) throws IOException {
        Path lockFile = DurableFiles.createPrivateFolder(root).resolve("lock");
        try (FileChannel lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            Optional<byte[]> bytes = content.get();
            if (bytes.isPresent()) {
                DurableFiles.replace(root.resolve(name), out -> out.write(bytes.get()));
                unwritten.remove(name);
            }
        }
    }

    private void warnOnce(IOException cause) {
        if (!warned) {
            warned = true;
            System.getLogger(MarkFiles.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "The client's state cannot be written (" + DurableFiles.reason(cause)
                                    + "), so it forgets what it sees now when it ends; free some of its disk, or make its folder writable");
        }
    }
}
