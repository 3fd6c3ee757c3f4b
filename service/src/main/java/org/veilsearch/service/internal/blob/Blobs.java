package org.veilsearch.service.internal.blob;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;

/** The life of blobs: noted in the catalog, written, attached to a row, and deleted some time after the last row goes. */
@Component
public final class Blobs {
    private static final Logger LOG = LoggerFactory.getLogger(Blobs.class);
    private static final int COPY_BYTES = 1 << 16;
    private static final long MOST_UNMAPPED_LATE = 1L << 30;

    private final Catalog catalog;
    private final BlobStore store;
    private final Settings settings;
    private final Mappings mappings;

    Blobs(Catalog catalog, BlobStore store, Settings settings) {
        this.catalog = catalog;
        this.store = store;
        this.mappings = new Mappings(
                store, Math.min(MOST_UNMAPPED_LATE, settings.s3().cacheSize().toBytes() / 4));
        this.settings = settings;
    }

    public BlobWriter create() {
        String id = Ids.random();
        catalog.writeAlone(
                "INSERT INTO blob (id, keep_until) VALUES (?, ?)",
                id,
                catalog.now() + settings.lease().toMillis());
        try {
            // One that was never finished is deleted first, since a full disk may have no room for the catalog's write.
            return new BlobWriter(id, store.create(id), finished -> {
                if (!finished && !store.isRemote()) {
                    store.delete(id);
                }
                discardUnlessAttached(id);
            });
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

    /** The blob in memory, checked against its checksum. */
    public ByteBuffer map(Blob blob) {
        try {
            return mappings.map(blob);
        } catch (IOException e) {
            throw unreadable(blob.id(), e);
        }
    }

    /** Reads the whole blob again, from the store itself. */
    public void check(Blob blob) {
        mappings.forget(blob.id());
        map(blob);
    }

    public boolean areRemote() {
        return store.isRemote();
    }

    /**
     * Starts the grace period of blobs that nothing points to, and deletes those whose time is up. Each statement
     * repeats its condition on the row itself, which is what PostgreSQL tests again after waiting for an attach.
     */
    public void reclaim() {
        long now = catalog.now();
        catalog.writeAlone(
                "UPDATE blob SET keep_until = ? WHERE keep_until IS NULL AND id IN (SELECT id FROM unused_blob WHERE keep_until IS NULL)",
                now + settings.grace().toMillis());
        catalog.writeAlone(
                "UPDATE blob SET deleting = 1 WHERE keep_until <= ? AND id IN (SELECT id FROM unused_blob WHERE keep_until <= ?)"
                        + " AND NOT EXISTS (SELECT 1 FROM backup_hold WHERE expires_at > ?)",
                now,
                now,
                now);
        catalog.list("SELECT id FROM blob WHERE deleting = 1", row -> row.getString(1))
                .forEach(this::delete);
        // Another replica may have done the deleting.
        Set<String> held = mappings.ids();
        catalog.listIn(
                        "SELECT id FROM blob WHERE deleting = ? AND id IN",
                        row -> row.getString(1),
                        0,
                        List.copyOf(held))
                .forEach(held::remove);
        held.forEach(mappings::forget);
    }

    /** At once, or a sender could fill the store with uploads that fail. After a commit in doubt, the row decides. */
    private void discardUnlessAttached(String id) {
        try {
            if (catalog.find("SELECT 1 FROM blob WHERE id = ? AND size IS NULL", row -> true, id)
                            .isPresent()
                    && catalog.writeAlone("UPDATE blob SET deleting = 1 WHERE id = ? AND size IS NULL", id) == 1) {
                delete(id);
            }
        } catch (DataAccessException | TransactionException | ServiceException e) {
            LOG.warn("Blob {} may be unused, and is left until its lease ends", id);
        }
    }

    private void delete(String id) {
        mappings.forget(id);
        try {
            store.delete(id);
            catalog.writeAlone("DELETE FROM blob WHERE id = ?", id);
        } catch (IOException e) {
            LOG.warn("Blob {} cannot be deleted yet: {}", id, DurableFiles.reason(e));
        }
    }

    private static ServiceException unreadable(String id, IOException cause) {
        if (cause instanceof BlobStore.Unavailable) {
            return BlobWriter.failed(cause);
        } else if (cause instanceof EOFException) {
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
}
