package org.veilsearch.service.internal.blob;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.veilsearch.service.internal.failure.ServiceException;

/** Blobs in memory. Each is checked against its checksum when it is mapped, and again whenever its file has changed. */
final class Mappings {
    private final BlobStore store;
    private final long collectAfterBytes;
    private final Map<String, Mapping> byId = new ConcurrentHashMap<>();
    private final AtomicLong droppedBytes = new AtomicLong();

    Mappings(BlobStore store, long collectAfterBytes) {
        this.store = store;
        this.collectAfterBytes = collectAfterBytes;
        store.onEviction(this::drop);
    }

    ByteBuffer map(Blob blob) throws IOException {
        try {
            return store.withFile(blob.id(), file -> map(blob, file));
        } catch (ServiceException e) {
            // The damage may be only in a local copy.
            if (!store.forget(blob.id())) {
                throw e;
            }
            return store.withFile(blob.id(), file -> map(blob, file));
        } finally {
            unmapDropped();
        }
    }

    /** Drops its local copy too. */
    void forget(String id) {
        store.forget(id);
        drop(id);
        unmapDropped();
    }

    Set<String> ids() {
        return Stream.concat(byId.keySet().stream(), store.copies().stream()).collect(Collectors.toSet());
    }

    private void drop(String id) {
        Mapping dropped = byId.remove(id);
        droppedBytes.addAndGet(dropped == null ? 0 : dropped.bytes.capacity());
    }

    /** A deleted file keeps its space while it is mapped, and only the collector can unmap it while a kernel may be reading. */
    private void unmapDropped() {
        long dropped = droppedBytes.get();
        if (dropped > collectAfterBytes && droppedBytes.compareAndSet(dropped, 0)) {
            System.gc();
        }
    }

    private ByteBuffer map(Blob blob, Path file) throws IOException {
        BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
        if (now.size() != blob.size()) {
            throw blob.damaged("it has the wrong size");
        }
        Mapping mapping = byId.get(blob.id());
        if (mapping == null || !mapping.isOf(now)) {
            mapping = new Mapping(mapAndCheck(file, blob), now.lastModifiedTime(), now.fileKey());
            byId.put(blob.id(), mapping);
        }
        return mapping.bytes.duplicate();
    }

    private static ByteBuffer mapAndCheck(Path file, Blob blob) throws IOException {
        ServiceException.require(blob.size() <= Integer.MAX_VALUE, "An index has up to 2 GiB");
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, blob.size());
            CRC32C checksum = new CRC32C();
            checksum.update(bytes.duplicate());
            if (checksum.getValue() != blob.checksum()) {
                throw blob.damaged("its checksum is wrong");
            }
            return bytes;
        }
    }

    private record Mapping(
            ByteBuffer bytes, FileTime modified, @Nullable Object fileKey) {
        boolean isOf(BasicFileAttributes file) {
            return modified.equals(file.lastModifiedTime()) && Objects.equals(fileKey, file.fileKey());
        }
    }
}
