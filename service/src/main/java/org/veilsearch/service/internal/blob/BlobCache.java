package org.veilsearch.service.internal.blob;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.core.internal.DurableFiles;

/** Local copies of remote blobs, within a bound. It starts empty, since its files are never synced. Thread-safe. */
final class BlobCache {
    private static final Logger LOG = LoggerFactory.getLogger(BlobCache.class);
    private static final int STRIPES = 64;

    private final Path folder;
    private final long limit;
    /** The least recently used first, with each one's size. It includes those that are still being fetched. */
    private final Map<String, Long> sizes = new LinkedHashMap<>(16, 0.75f, true);

    private final Set<String> inUse = new HashSet<>();
    private final List<ReentrantLock> turns =
            Stream.generate(ReentrantLock::new).limit(STRIPES).toList();
    private volatile Consumer<String> evicted = id -> {};
    private long total;

    BlobCache(Path folder, long limit) throws IOException {
        FileSystemUtils.deleteRecursively(folder);
        this.folder = DurableFiles.createPrivateFolder(folder);
        this.limit = limit;
    }

    Path folder() {
        return folder;
    }

    void onEviction(Consumer<String> listener) {
        evicted = listener;
    }

    /** One thread fetches a blob, and the others that want it wait. Blobs in use may exceed the bound. */
    <T> T withFile(String id, Source source, BlobStore.FileUser<T> user) throws IOException {
        Path file = folder.resolve(id);
        ReentrantLock turn = turns.get(Math.floorMod(id.hashCode(), STRIPES));
        turn.lock();
        try {
            if (!pin(id) || Files.notExists(file)) {
                fetch(id, source, file);
            }
            return user.use(file);
        } finally {
            unpin(id);
            turn.unlock();
        }
    }

    synchronized boolean forget(String id) {
        return !inUse.contains(id) && remove(id);
    }

    synchronized Set<String> ids() {
        return Set.copyOf(sizes.keySet());
    }

    private void fetch(String id, Source source, Path file) throws IOException {
        boolean whole = false;
        try {
            source.read((size, in) -> {
                makeRoom(id, size);
                Files.copy(in, file);
            });
            whole = true;
        } finally {
            if (!whole) {
                remove(id);
            }
        }
    }

    private synchronized boolean pin(String id) {
        inUse.add(id);
        return sizes.get(id) != null;
    }

    private synchronized void unpin(String id) {
        inUse.remove(id);
    }

    private synchronized void makeRoom(String id, long size) {
        remove(id);
        for (String oldest : List.copyOf(sizes.keySet())) {
            if (total + size > limit && forget(oldest)) {
                evicted.accept(oldest);
            }
        }
        sizes.put(id, size);
        total += size;
    }

    private synchronized boolean remove(String id) {
        Long size = sizes.remove(id);
        total -= size == null ? 0 : size;
        try {
            Files.deleteIfExists(folder.resolve(id));
        } catch (IOException e) {
            LOG.warn("A cached blob cannot be deleted: {}", DurableFiles.reason(e));
        }
        return size != null;
    }

    interface Source {
        void read(Sink sink) throws IOException;
    }

    interface Sink {
        void accept(long size, InputStream in) throws IOException;
    }
}
