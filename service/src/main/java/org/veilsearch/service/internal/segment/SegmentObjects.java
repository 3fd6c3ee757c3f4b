package org.veilsearch.service.internal.segment;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.ServiceException;
import org.veilsearch.service.internal.blob.Blob;
import org.veilsearch.service.internal.blob.BlobWriter;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.Leases;
import org.veilsearch.service.internal.catalog.StoredCollection;

/** The objects of segments: indexes, and sealed tables that the service only keeps. */
@Component
public final class SegmentObjects {
    private final Catalog catalog;
    private final CollectionTable collections;
    private final Leases leases;
    private final Blobs blobs;

    SegmentObjects(Catalog catalog, CollectionTable collections, Leases leases, Blobs blobs) {
        this.catalog = catalog;
        this.collections = collections;
        this.leases = leases;
        this.blobs = blobs;
    }

    /** Storing the same bytes again does nothing. */
    Blob store(StoredCollection collection, String id, String lease, InputStream body) throws IOException {
        try (BlobWriter writer = blobs.create()) {
            body.transferTo(writer);
            Blob blob = writer.finish();
            collections.write(collection, () -> {
                leases.renew(collection, lease);
                Optional<Blob> earlier = find(collection, id);
                if (earlier.isEmpty()) {
                    blobs.attach(blob);
                    catalog.update(
                            "INSERT INTO segment_object VALUES (?, ?, ?, ?, NULL)",
                            collection.id(),
                            id,
                            blob.id(),
                            lease);
                } else if (earlier.get().size() != blob.size() || earlier.get().checksum() != blob.checksum()) {
                    throw new ServiceException(
                            ErrorCode.OBJECT_EXISTS, "Objects never change; give this one a new random id");
                }
            });
            return blob;
        }
    }

    Blob require(StoredCollection collection, String id) {
        return find(collection, id)
                .orElseThrow(() -> new ServiceException(
                        ErrorCode.UNKNOWN_OBJECT, "There is no segment object " + id + "; read the manifest again"));
    }

    ByteBuffer map(StoredCollection collection, String id) {
        return blobs.map(require(collection, id));
    }

    private Optional<Blob> find(StoredCollection collection, String id) {
        return catalog.find(
                "SELECT blob_id, size, checksum FROM segment_object JOIN blob ON blob.id = blob_id"
                        + " WHERE collection_id = ? AND segment_object.id = ?",
                row -> new Blob(row.getString(1), row.getLong(2), row.getLong(3)),
                collection.id(),
                id);
    }
}
