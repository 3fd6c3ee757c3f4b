package org.veilsearch.service.internal.blob;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;

/**
 * Blobs that are mapped into memory, and with them the bounded cache of a remote store's local copies. Each is checked
 * against its checksum when it is mapped, and again whenever its file has changed.
 */
@Component
final class MappedBlobs {
    private static final long MOST_UNMAPPED_LATE = 1L << 30;
    /** A fetch holds up the blobs that share its bin in the cache's table, so the table starts wide. */
    private static final int BINS = 4096;

    private final BlobStore store;
    private final long collectAfterBytes;
    private final Cache<String, Mapping> byId;
    private final AtomicLong droppedBytes = new AtomicLong();

    MappedBlobs(BlobStore store, Settings settings) {
        long limit = settings.s3().cacheSize().toBytes();
        this.store = store;
        this.collectAfterBytes = Math.min(MOST_UNMAPPED_LATE, limit / 4);
        // A local store's own files weigh nothing. Evicting on the caller's thread keeps the bound after each call.
        this.byId = Caffeine.newBuilder()
                .initialCapacity(BINS)
                .executor(Runnable::run)
                .maximumWeight(limit)
                .<String, Mapping>weigher(
                        (id, mapping) -> store.isRemote() ? (int) Math.min(limit, mapping.bytes.capacity()) : 0)
                .evictionListener((id, mapping, cause) -> drop(requireNonNull(id), requireNonNull(mapping)))
                .build();
    }

    /** One thread maps a blob, and the others that want it wait. */
    ByteBuffer map(Blob blob) {
        Mapping known = byId.getIfPresent(blob.id());
        if (known != null && known.isCurrent()) {
            return known.bytes.duplicate();
        } else if (known != null) {
            forget(blob.id());
        }
        Mapping mapping = byId.get(blob.id(), id -> load(blob));
        unmapDropped();
        return mapping.bytes.duplicate();
    }

    /** Drops a blob's mapping, and its local copy too. */
    void forget(String id) {
        byId.asMap().computeIfPresent(id, (same, mapping) -> {
            drop(id, mapping);
            return null;
        });
        unmapDropped();
    }

    Set<String> ids() {
        return new HashSet<>(byId.asMap().keySet());
    }

    private void drop(String id, Mapping mapping) {
        store.dropCopy(id);
        droppedBytes.addAndGet(mapping.bytes.capacity());
    }

    /** A deleted file keeps its space while it is mapped, and only the collector can unmap it while a kernel may be reading. */
    private void unmapDropped() {
        long dropped = droppedBytes.get();
        if (dropped > collectAfterBytes && droppedBytes.compareAndSet(dropped, 0)) {
            System.gc();
        }
    }

    private Mapping load(Blob blob) {
        ServiceException.require(blob.size() <= Integer.MAX_VALUE, "An index has up to 2 GiB");
        try {
            return mapAndCheck(store.localFile(blob.id(), blob.size()), blob);
        } catch (IOException | ServiceException e) {
            store.dropCopy(blob.id());
            throw e instanceof ServiceException known ? known : Blob.unreadable(blob.id(), e);
        }
    }

    private static Mapping mapAndCheck(Path file, Blob blob) throws IOException {
        FileState state = FileState.of(file);
        if (state.size != blob.size()) {
            throw blob.damaged("it has the wrong size");
        }
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, blob.size());
            CRC32C checksum = new CRC32C();
            checksum.update(bytes.duplicate());
            if (checksum.getValue() != blob.checksum()) {
                throw blob.damaged("its checksum is wrong");
            }
            return new Mapping(bytes, file, state);
        }
    }

    private record Mapping(ByteBuffer bytes, Path file, FileState checked) {
        boolean isCurrent() {
            try {
                return checked.equals(FileState.of(file));
            } catch (IOException e) {
                return false;
            }
        }
    }

    private record FileState(
            long size, FileTime modified, @Nullable Object key) {
        static FileState of(Path file) throws IOException {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            return new FileState(now.size(), now.lastModifiedTime(), now.fileKey());
        }
    }
}
