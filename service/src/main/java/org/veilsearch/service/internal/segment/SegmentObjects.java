package org.veilsearch.service.internal.segment;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.access.Quotas;
import org.veilsearch.service.internal.blob.Blob;
import org.veilsearch.service.internal.blob.BlobWriter;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.Leases;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;

/** The objects of segments: indexes, and sealed tables that the service only keeps. */
@Component
public record SegmentObjects(Catalog catalog, CollectionTable collections, Leases leases, Blobs blobs, Quotas quotas) {
    private static final String SELECT = "SELECT blob_id, size, checksum, segment_object.id FROM segment_object"
            + " JOIN blob ON blob.id = blob_id WHERE collection_id = ? AND segment_object.id ";

    /** Storing the same bytes again does nothing. */
    Blob store(StoredCollection collection, Caller caller, ObjectId id, LeaseId lease, long length, InputStream body)
            throws IOException {
        if (length > Integer.MAX_VALUE) {
            throw new ServiceException(
                    ErrorCode.TOO_LARGE, "A segment's object has up to 2 GiB; make smaller segments");
        } else if (find(collection, id).isEmpty()) {
            quotas.requireRoom(collection, caller, length);
        }
        try (BlobWriter writer = blobs.create()) {
            body.transferTo(writer);
            Blob blob = writer.finish();
            collections.write(collection, () -> {
                leases.renew(collection, lease);
                Optional<Blob> earlier = find(collection, id);
                if (earlier.isEmpty()) {
                    quotas.requireRoom(collection, caller, length);
                    blobs.attach(blob);
                    String sql = "INSERT INTO segment_object VALUES (?, ?, ?, ?, NULL, ?, ?)";
                    catalog.update(sql, collection.id(), id, blob.id(), lease, caller.id(), length);
                } else if (earlier.get().size() != blob.size() || earlier.get().checksum() != blob.checksum()) {
                    throw new ServiceException(
                            ErrorCode.OBJECT_EXISTS, "Objects never change; give this one a new random id");
                }
            });
            return blob;
        }
    }

    Blob require(StoredCollection collection, ObjectId id) {
        return find(collection, id).orElseThrow(() -> unknown(id));
    }

    public Map<ObjectId, ByteBuffer> map(StoredCollection collection, List<ObjectId> ids) {
        Map<ObjectId, ByteBuffer> mapped = new HashMap<>();
        catalog.listIn(SELECT + "IN", collection.id(), ids, (row, n) -> Map.entry(row.getString(4), Blob.read(row)))
                .forEach(object -> mapped.put(new ObjectId(object.getKey()), blobs.map(object.getValue())));
        ids.stream().filter(id -> !mapped.containsKey(id)).findFirst().ifPresent(id -> {
            throw unknown(id);
        });
        return mapped;
    }

    private static ServiceException unknown(ObjectId id) {
        return new ServiceException(
                ErrorCode.UNKNOWN_OBJECT, "There is no segment object " + id + "; read the manifest again");
    }

    private Optional<Blob> find(StoredCollection collection, ObjectId id) {
        return catalog.find(SELECT + "= ?", (row, n) -> Blob.read(row), collection.id(), id);
    }
}
