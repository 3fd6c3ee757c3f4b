package org.veilsearch.service.internal.segment;

import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.Leases;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.grant.Epochs;

/** Each collection's sealed manifest, replaced by compare-and-swap. */
@Component
final class Manifests {
    private static final Messages.ManifestState NONE = new Messages.ManifestState(0, new byte[0], "");

    private final Catalog catalog;
    private final CollectionTable collections;
    private final Leases leases;
    private final Epochs epochs;

    Manifests(Catalog catalog, CollectionTable collections, Leases leases, Epochs epochs) {
        this.epochs = epochs;
        this.catalog = catalog;
        this.collections = collections;
        this.leases = leases;
    }

    /** The manifest's bytes are left out if the known commit wrote them. */
    Messages.ManifestState read(StoredCollection collection, String knownCommit) {
        return catalog.find(
                        "SELECT version, CASE WHEN commit_id <> ? THEN sealed END, commit_id FROM manifest WHERE collection_id = ?",
                        row -> new Messages.ManifestState(row.getLong(1), Catalog.bytes(row, 2), row.getString(3)),
                        knownCommit,
                        collection.id())
                .orElse(NONE);
    }

    void commit(StoredCollection collection, Messages.Commit commit) {
        collections.writeOnce(collection, commit.id(), () -> {
            epochs.require(collection, commit.epoch());
            long version = catalog.find(
                            "SELECT version FROM manifest WHERE collection_id = ?",
                            row -> row.getLong(1),
                            collection.id())
                    .orElse(0L);
            if (version != commit.expectedVersion()) {
                throw new ServiceException(
                        ErrorCode.VERSION_CONFLICT, "Another writer committed first; read the manifest again");
            }
            leases.makeLive(
                    collection,
                    Leases.Table.SEGMENT_OBJECTS,
                    commit.lease(),
                    commit.added().segmentObjects());
            leases.makeLive(
                    collection,
                    Leases.Table.DOCUMENTS,
                    commit.lease(),
                    commit.added().documents());
            leases.release(
                    collection, Leases.Table.SEGMENT_OBJECTS, commit.released().segmentObjects());
            leases.release(collection, Leases.Table.DOCUMENTS, commit.released().documents());
            catalog.update(
                    "INSERT INTO manifest VALUES (?, ?, ?, ?, ?) ON CONFLICT (collection_id) DO UPDATE"
                            + " SET version = excluded.version, commit_id = excluded.commit_id, epoch = excluded.epoch, sealed = excluded.sealed",
                    collection.id(),
                    version + 1,
                    commit.id(),
                    commit.epoch(),
                    commit.manifest());
        });
    }
}
