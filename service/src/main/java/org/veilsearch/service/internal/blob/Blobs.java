package org.veilsearch.service.internal.blob;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;
import software.amazon.awssdk.core.exception.SdkException;

/** The life of blobs: noted in the catalog, written, attached to a row, and deleted some time after the last row goes. */
@Component
public record Blobs(Catalog catalog, BlobStore store, MappedBlobs mappings, Settings settings) {
    private static final Logger LOG = LoggerFactory.getLogger(Blobs.class);
    private static final int COPY_BYTES = 1 << 16;
    static final RowMapper<String> ID = (row, n) -> row.getString(1);

    public BlobWriter create() {
        String id = Ids.random();
        long keepUntil = catalog.now() + settings.lease().toMillis();
        catalog.writeAlone("INSERT INTO blob (id, keep_until) VALUES (?, ?)", id, keepUntil);
        try {
            return new BlobWriter(id, store.create(id), this);
        } catch (IOException e) {
            throw BlobWriter.failed(e);
        }
    }

    /** Marks a blob as used, in the transaction that adds the first row to point to it. */
    public void attach(Blob blob) {
        String sql = "UPDATE blob SET size = ?, checksum = ?, keep_until = NULL WHERE id = ? AND deleting = 0";
        int attached = catalog.update(sql, blob.size(), blob.checksum(), blob.id());
        if (attached == 0) {
            throw new ServiceException(ErrorCode.LEASE_EXPIRED, "The upload took longer than its lease; send it again");
        }
    }

    /** Opens part of a blob. It fails now, and not midway, if the blob is missing or cut short. */
    public Range open(String id, long position, long length) {
        try {
            return new Range(id, store.open(id, position, length), length, store.isRemote());
        } catch (IOException e) {
            throw Blob.unreadable(id, e);
        }
    }

    /** The blob in memory, checked against its checksum. */
    public ByteBuffer map(Blob blob) {
        return mappings.map(blob);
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
        String condemn = "UPDATE blob SET deleting = 1 WHERE keep_until <= ?"
                + " AND id IN (SELECT id FROM unused_blob WHERE keep_until <= ?)"
                + " AND NOT EXISTS (SELECT 1 FROM backup_hold WHERE expires_at > ?)";
        catalog.writeAlone(condemn, now, now, now);
        catalog.query("SELECT id FROM blob WHERE deleting = 1", ID).forEach(this::delete);
        // Another replica may have done the deleting.
        Set<String> held = mappings.ids();
        catalog.listIn("SELECT id FROM blob WHERE deleting = ? AND id IN", 0, List.copyOf(held), ID)
                .forEach(held::remove);
        held.forEach(mappings::forget);
    }

    /**
     * Deletes an unused blob at once, or a sender could fill the store with uploads that fail. After a commit in doubt,
     * the row decides.
     */
    void discardUnlessAttached(String id, boolean finished) throws IOException {
        // An unfinished file is deleted first, since a full disk may have no room for the catalog's write.
        if (!finished && !store.isRemote()) {
            store.delete(id);
        }
        try {
            if (catalog.number("SELECT COUNT(*) FROM blob WHERE id = ? AND size IS NULL", id) > 0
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
        } catch (IOException | ServiceException e) {
            LOG.warn("Blob {} cannot be deleted yet: {}", id, e.toString());
        }
    }

    /** Bytes of a blob, read in order. */
    public record Range(String id, InputStream in, long length, boolean remote) implements Closeable {

        /** Copies the range. Any {@link IOException} is the target's, and never the store's. */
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
            } catch (IOException | SdkException e) {
                // The store has said that it has the range, so an answer that breaks off is the network's fault.
                throw remote ? S3Failures.unavailable(e) : Blob.unreadable(id, e);
            }
        }
    }
}
