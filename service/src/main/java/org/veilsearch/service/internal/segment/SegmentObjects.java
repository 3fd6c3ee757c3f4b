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
import org.veilsearch.service.internal.access.AccessRules;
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
public final class SegmentObjects {
    private final Catalog catalog;
    private final CollectionTable collections;
    private final Leases leases;
    private final Blobs blobs;
    private final Quotas quotas;

    SegmentObjects(Catalog catalog, CollectionTable collections, Leases leases, Blobs blobs, Quotas quotas) {
        this.quotas = quotas;
        this.catalog = catalog;
        this.collections = collections;
        this.leases = leases;
        this.blobs = blobs;
    }

    /** Storing the same bytes again does nothing. */
    Blob store(StoredCollection collection, String id, String lease, long length, InputStream body) throws IOException {
        if (length > Integer.MAX_VALUE) {
            throw new ServiceException(
                    ErrorCode.TOO_LARGE, "A segment's object has up to 2 GiB; make smaller segments");
        } else if (find(collection, id).isEmpty()) {
            quotas.requireRoom(collection, length);
        }
        try (BlobWriter writer = blobs.create()) {
            body.transferTo(writer);
            Blob blob = writer.finish();
            collections.write(collection, () -> {
                leases.renew(collection, lease);
                Optional<Blob> earlier = find(collection, id);
                if (earlier.isEmpty()) {
                    quotas.requireRoom(collection, length);
                    blobs.attach(blob);
                    catalog.update(
                            "INSERT INTO segment_object VALUES (?, ?, ?, ?, NULL, ?, ?)",
                            collection.id(),
                            id,
                            blob.id(),
                            lease,
                            AccessRules.caller().id(),
                            length);
                } else if (earlier.get().size() != blob.size() || earlier.get().checksum() != blob.checksum()) {
                    throw new ServiceException(
                            ErrorCode.OBJECT_EXISTS, "Objects never change; give this one a new random id");
                }
            });
            return blob;
        }
    }

    Blob require(StoredCollection collection, String id) {
        return find(collection, id).orElseThrow(() -> unknown(id));
    }

    Map<String, ByteBuffer> map(StoredCollection collection, List<String> ids) {
        Map<String, ByteBuffer> mapped = new HashMap<>();
        catalog.listIn(
                        "SELECT blob_id, size, checksum, segment_object.id FROM segment_object JOIN blob ON blob.id = blob_id WHERE collection_id = ? AND segment_object.id IN",
                        row -> Map.entry(row.getString(4), Blob.read(row)),
                        collection.id(),
                        ids)
                .forEach(object -> mapped.put(object.getKey(), blobs.map(object.getValue())));
        ids.stream().filter(id -> !mapped.containsKey(id)).findFirst().ifPresent(id -> {
            throw unknown(id);
        });
        return mapped;
    }

    private static ServiceException unknown(String id) {
        return new ServiceException(
                ErrorCode.UNKNOWN_OBJECT, "There is no segment object " + id + "; read the manifest again");
    }

    private Optional<Blob> find(StoredCollection collection, String id) {
        return catalog.find(
                "SELECT blob_id, size, checksum FROM segment_object JOIN blob ON blob.id = blob_id"
                        + " WHERE collection_id = ? AND segment_object.id = ?",
                Blob::read,
                collection.id(),
                id);
    }
}
