package org.veilsearch.sdk.internal.state;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import org.apache.lucene.util.IOSupplier;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;

/** One collection's part of the {@link DiskCache}. A segment's files have names that start with an object's id. */
public record CacheFolder(DiskCache cache, String name) {
    private static final int LOCK_POLL_MILLIS = 10;

    /** File locks are held by the process, so its threads must take turns first. */
    private static final Cache<Path, Object> TURNS =
            Caffeine.newBuilder().weakValues().build();

    public Path file(String fileName) {
        return writing(() -> cache.locate(name, fileName));
    }

    /** Fails unless the cache's bound allows so much for one collection. */
    public void requireRoom(long bytes, String collection) {
        if (bytes > cache.limit()) {
            throw new VeilsearchException(("'%s' needs at least %s bytes of cache, and the limit is %s; raise it with"
                            + " VEILSEARCH_CACHE_SIZE, veilsearch.cache-size or Veilsearch.Builder.cacheBytes")
                    .formatted(collection, bytes, cache.limit()));
        }
    }

    /** A place for a file that nothing reads or evicts until it is {@linkplain #publish published}. */
    public Path newPending() {
        return writing(() -> cache.writableFolder(name).resolve(Ids.random() + DiskCache.PENDING));
    }

    /** The stream is no channel, which an interruption would close. */
    public static OutputStream create(Path pending) throws IOException {
        return new BufferedOutputStream(new FileOutputStream(pending.toFile()), 1 << 14);
    }

    public Path writePending(DurableFiles.Content content) {
        Path file = newPending();
        try {
            return writing(() -> {
                try (OutputStream out = create(file)) {
                    content.writeTo(out);
                }
                return file;
            });
        } catch (RuntimeException e) {
            discard(file);
            throw e;
        }
    }

    public void publish(Path pending, String fileName) {
        writing(() -> {
            cache.makeRoom(folder(), Files.size(pending));
            return DurableFiles.moveOver(pending, pending.resolveSibling(fileName));
        });
    }

    public void discard(Path file) {
        cache.discard(file);
    }

    /** Runs a download or a build while no other thread or process runs one for this folder. */
    public void exclusively(Runnable work) {
        Path lock = writing(() -> cache.writableFolder(name)).resolveSibling(name + ".lock");
        Object turn = TURNS.get(lock.toAbsolutePath().normalize(), unused -> new Object());
        if (Thread.holdsLock(turn)) {
            work.run();
            return;
        }
        synchronized (turn) {
            writing(() -> {
                try (FileChannel held = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    // Waiting in the kernel could be taken for a deadlock with another thread's lock on the marks.
                    while (held.tryLock() == null) {
                        UncheckedWaits.sleep(LOCK_POLL_MILLIS);
                    }
                    work.run();
                    return true;
                }
            });
        }
    }

    public void makeRoom(long bytes) throws IOException {
        cache.makeRoom(folder(), bytes);
    }

    public void keepOnly(Set<String> objectIds) {
        cache.keepOnly(folder(), objectIds);
    }

    /** Runs work on the cache, and explains its failure. */
    public static <T> T writing(IOSupplier<T> work) {
        try {
            return requireNonNull(work.get());
        } catch (IOException e) {
            throw new VeilsearchException(
                    "The client's cache cannot be written: " + DurableFiles.reason(e)
                            + "; free some of its disk, or make its folder writable",
                    e);
        }
    }

    private Path folder() {
        return writing(() -> cache.root().resolve(name));
    }
}
