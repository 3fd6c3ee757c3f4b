package org.veilsearch.service.internal.blob;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.service.internal.Retention;
import org.veilsearch.service.internal.ServiceException;
import org.veilsearch.service.internal.catalog.Catalog;

/** The life of blobs: noted in the catalog, written, attached to a row, and deleted some time after the last row goes. */
@Component
public final class Blobs {
    private static final Logger LOG = LoggerFactory.getLogger(Blobs.class);
    private static final int COPY_BYTES = 1 << 16;

    private final Catalog catalog;
    private final BlobStore store;
    private final Retention retention;
    private final Map<String, Mapping> mappings = new ConcurrentHashMap<>();

    Blobs(Catalog catalog, BlobStore store, Retention retention) {
        this.catalog = catalog;
        this.store = store;
        this.retention = retention;
    }

    public BlobWriter create() {
        String id = Ids.random();
        catalog.write(() -> catalog.update(
                "INSERT INTO blob (id, keep_until) VALUES (?, ?)",
                id,
                catalog.now() + retention.lease().toMillis()));
        try {
            return new BlobWriter(id, store.create(id), () -> delete(id));
        } catch (IOException e) {
            throw BlobWriter.failed(e);
        }
    }

    /** Call it in the transaction that adds the first row to point to the blob. */
    public void attach(Blob blob) {
        int attached = catalog.update(
                "UPDATE blob SET size = ?, checksum = ?, keep_until = NULL WHERE id = ? AND deleting = 0",
                blob.size(),
                blob.checksum(),
                blob.id());
        if (attached == 0) {
            throw new ServiceException(ErrorCode.LEASE_EXPIRED, "The upload took longer than its lease; send it again");
        }
    }

    /** Opens part of a blob. It fails now, and not midway, if the blob is missing or cut short. */
    public Range open(String id, long position, long length) {
        try {
            return new Range(id, store.open(id, position, length), length);
        } catch (IOException e) {
            throw unreadable(id, e);
        }
    }

    /** The blob in memory, checked against its checksum whenever its file has changed. */
    public ByteBuffer map(Blob blob) {
        try {
            Path file = store.file(blob.id());
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            if (now.size() != blob.size()) {
                throw blob.damaged("it has the wrong size");
            }
            Mapping mapping = mappings.get(blob.id());
            if (mapping == null || !mapping.isOf(now)) {
                mapping = new Mapping(mapAndCheck(file, blob), now.lastModifiedTime(), now.fileKey());
                mappings.put(blob.id(), mapping);
            }
            return mapping.bytes.duplicate();
        } catch (IOException e) {
            throw unreadable(blob.id(), e);
        }
    }

    /** Reads the whole blob again. */
    public void check(Blob blob) {
        mappings.remove(blob.id());
        map(blob);
    }

    /** Starts the grace period of blobs that nothing points to, and deletes those whose time is up. */
    public void reclaim() {
        catalog.write(() -> {
            catalog.update(
                    "UPDATE blob SET keep_until = ? WHERE id IN (SELECT id FROM unused_blob WHERE keep_until IS NULL)",
                    catalog.now() + retention.grace().toMillis());
            catalog.update(
                    "UPDATE blob SET deleting = 1 WHERE id IN (SELECT id FROM unused_blob WHERE keep_until <= ?)",
                    catalog.now());
        });
        catalog.list("SELECT id FROM blob WHERE deleting = 1", row -> row.getString(1))
                .forEach(this::delete);
    }

    private void delete(String id) {
        mappings.remove(id);
        try {
            store.delete(id);
            catalog.write(() -> catalog.update("DELETE FROM blob WHERE id = ?", id));
        } catch (IOException e) {
            LOG.warn("Blob {} cannot be deleted yet: {}", id, DurableFiles.reason(e));
        }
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

    private static ServiceException unreadable(String id, IOException cause) {
        if (cause instanceof EOFException) {
            return Blob.damaged(id, "it is cut short");
        }
        return Blob.damaged(id, cause instanceof NoSuchFileException ? "it is missing" : "it cannot be read");
    }

    /** Bytes of a blob, read in order. */
    public static final class Range implements Closeable {
        private final String id;
        private final InputStream in;
        private final long length;

        private Range(String id, InputStream in, long length) {
            this.id = id;
            this.in = in;
            this.length = length;
        }

        /** Any {@link IOException} is the target's. */
        public void copyTo(OutputStream out) throws IOException {
            byte[] buffer = new byte[(int) Math.min(COPY_BYTES, length)];
            for (long left = length; left > 0; left -= buffer.length) {
                int count = (int) Math.min(buffer.length, left);
                readFully(buffer, count);
                out.write(buffer, 0, count);
            }
        }

        public byte[] next(int count) {
            byte[] bytes = new byte[count];
            readFully(bytes, count);
            return bytes;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }

        private void readFully(byte[] target, int count) {
            try {
                if (in.readNBytes(target, 0, count) < count) {
                    throw new EOFException();
                }
            } catch (IOException e) {
                throw unreadable(id, e);
            }
        }
    }

    private record Mapping(
            ByteBuffer bytes, FileTime modified, @Nullable Object fileKey) {
        boolean isOf(BasicFileAttributes file) {
            return modified.equals(file.lastModifiedTime()) && Objects.equals(fileKey, file.fileKey());
        }
    }
}
