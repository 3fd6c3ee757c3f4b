package org.veilsearch.sdk.internal.state;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.veilsearch.core.internal.DurableFiles;

/**
 * A client's sealed files, in a folder for each collection, within one bound. Processes may share it. A file gets its
 * name only once it is whole, and never changes afterwards.
 */
public final class DiskCache {
    /** Ends the name of a file that is still being written, or that waits for its commit. */
    static final String PENDING = ".new";

    /** A pending file of this age was left by a process that died. */
    private static final Duration ABANDONED_AFTER = Duration.ofDays(1);

    /** Ends the name of a download so far. */
    public static final String PARTIAL = ".part";

    /** A download that has not grown for this long is under way no more. */
    private static final Duration STALLED_AFTER = Duration.ofMinutes(15);

    /** Other processes fill the cache too, so it is measured again whenever this share of the bound has been added. */
    private static final int MEASURED_EACH = 16;

    /** With less disk than this, the lasting folder counts as full. */
    private static final long LEAST_FREE_BYTES = 16 << 20;

    private static final Cleaner CLEANER = Cleaner.create();
    private static final Set<Cleaner.Cleanable> TEMPORARY = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> TEMPORARY.forEach(Cleaner.Cleanable::clean)));
    }

    private final long limit;
    private final ClientMemory memory;
    /** The user's folder. It is still read once the cache has moved to a temporary one. */
    private final @Nullable Path lasting;

    /** Files of the lasting folder that are damaged, and cannot be deleted. */
    private final Set<Path> ignored = ConcurrentHashMap.newKeySet();

    /** Where new files go. */
    private @Nullable Path root;

    private Cleaner.@Nullable Cleanable deletion;

    /** How much may still be added before the cache is measured again. */
    private long allowance;

    /** Without a root, the cache is a temporary folder that goes with the client. */
    DiskCache(@Nullable Path root, long limit, ClientMemory memory) {
        this.lasting = root;
        this.root = root;
        this.limit = limit;
        this.memory = memory;
    }

    synchronized Path root() throws IOException {
        if (root == null) {
            Path made = Files.createTempDirectory("veilsearch-cache-");
            root = made;
            deletion = CLEANER.register(this, () -> deleteTemporary(made));
            TEMPORARY.add(deletion);
        }
        return root;
    }

    /** A collection's folder for new files. From when the lasting one is full or read-only, that is a temporary one. */
    synchronized Path writableFolder(String name) throws IOException {
        if (lasting != null && lasting.equals(root)) {
            try {
                return requireWritable(DurableFiles.createPrivateFolder(lasting.resolve(name)));
            } catch (IOException e) {
                System.getLogger(DiskCache.class.getName())
                        .log(
                                System.Logger.Level.WARNING,
                                "The client's cache cannot be written (" + DurableFiles.reason(e)
                                        + "), so new files go to a temporary one; free some of its disk, or make its folder writable");
                root = null;
                allowance = 0;
            }
        }
        return DurableFiles.createPrivateFolder(root().resolve(name));
    }

    /** Where a file is, or else where it would be put. */
    Path locate(String folder, String name) throws IOException {
        Path current = root().resolve(folder).resolve(name);
        if (lasting == null || current.startsWith(lasting) || name.endsWith(PARTIAL)) {
            return current;
        }
        Path earlier = lasting.resolve(folder).resolve(name);
        return Files.isRegularFile(earlier) && !ignored.contains(earlier) ? earlier : current;
    }

    void discard(Path file) {
        if (!file.toFile().delete() && Files.exists(file)) {
            ignored.add(file);
        }
    }

    private static Path requireWritable(Path folder) throws IOException {
        if (!Files.isWritable(folder)) {
            throw new AccessDeniedException(folder.toString());
        } else if (folder.toFile().getUsableSpace() < LEAST_FREE_BYTES) {
            throw new IOException("the disk of " + folder + " is full");
        }
        return folder;
    }

    long limit() {
        return limit;
    }

    /** Deletes the least recently used files until so many more bytes fit. The folder's own go last. */
    synchronized void makeRoom(Path folder, long bytes) throws IOException {
        allowance -= bytes;
        if (allowance >= 0) {
            return;
        }
        List<Entry> entries = new ArrayList<>();
        for (File each : listed(root().toFile())) {
            entries.addAll(entries(each.toPath()));
        }
        entries.sort(Comparator.comparing((Entry entry) -> entry.file.startsWith(folder))
                .thenComparing(Entry::usedAt));
        long free = limit - bytes - entries.stream().mapToLong(Entry::bytes).sum();
        for (Entry entry : entries) {
            if (free < 0 && delete(entry)) {
                free += entry.bytes;
            }
        }
        allowance = Math.min(free, limit / MEASURED_EACH);
    }

    /** Deletes a folder's files, but for those whose names start with one of the ids. */
    void keepOnly(Path folder, Set<String> ids) {
        Predicate<Path> isDead = file -> folder.equals(file.getParent())
                && !ids.contains(file.toFile().getName().split("\\.", 2)[0]);
        // Another process may have deleted a file that is still open here.
        memory.forgetIf(key -> key instanceof Path file && isDead.test(file));
        entries(folder).stream().filter(entry -> isDead.test(entry.file)).forEach(this::delete);
    }

    synchronized void close() {
        if (deletion != null) {
            TEMPORARY.remove(deletion);
            deletion.clean();
        }
    }

    private boolean delete(Entry entry) {
        String name = entry.file.toString();
        long age = System.currentTimeMillis() - entry.usedAt;
        if ((name.endsWith(PENDING) && age < ABANDONED_AFTER.toMillis())
                || (name.endsWith(PARTIAL) && age < STALLED_AFTER.toMillis())) {
            return false;
        }
        memory.forget(entry.file);
        return entry.file.toFile().delete();
    }

    /** Lists by {@link File}, which takes in its stride that another process deletes a file meanwhile. */
    private static List<Entry> entries(Path folder) {
        return listed(folder.toFile()).stream()
                .map(file -> new Entry(file.toPath(), file.length(), file.lastModified()))
                .toList();
    }

    private static List<File> listed(File folder) {
        return List.of(requireNonNullElse(folder.listFiles(), new File[0]));
    }

    private static void deleteTemporary(Path folder) {
        try {
            IOUtils.rm(folder);
        } catch (IOException e) {
            LoggerFactory.getLogger(DiskCache.class).warn("The temporary cache {} could not be deleted", folder, e);
        }
    }

    private record Entry(Path file, long bytes, long usedAt) {}
}
