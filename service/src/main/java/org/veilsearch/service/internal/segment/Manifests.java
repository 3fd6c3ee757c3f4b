package org.veilsearch.service.internal.segment;

import java.util.List;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.Leases;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.document.Successions;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.grant.Epochs;

/** Each collection's sealed manifest, replaced by compare-and-swap. */
@Component
record Manifests(Catalog catalog, CollectionTable collections, Leases leases, Successions successions, Epochs epochs) {
    private static final Messages.ManifestState NONE = new Messages.ManifestState(0, new byte[0], "");

    /** The manifest's bytes are left out if the known commit wrote them. */
    Messages.ManifestState read(StoredCollection collection, String knownCommit) {
        String sql =
                "SELECT version, CASE WHEN commit_id <> ? THEN sealed END, commit_id FROM manifest WHERE collection_id = ?";
        RowMapper<Messages.ManifestState> state =
                (row, n) -> new Messages.ManifestState(row.getLong(1), Catalog.bytes(row, 2), row.getString(3));
        return catalog.find(sql, state, knownCommit, collection.id()).orElse(NONE);
    }

    void commit(StoredCollection collection, Messages.Commit commit) {
        collections.writeOnce(collection, commit.id(), () -> {
            epochs.require(collection, commit.epoch());
            long version = catalog.number("SELECT version FROM manifest WHERE collection_id = ?", collection.id());
            if (version != commit.expectedVersion()) {
                throw new ServiceException(
                        ErrorCode.VERSION_CONFLICT, "Another writer committed first; read the manifest again");
            }
            leases.makeLive(
                    collection, new LeaseId(commit.lease()), objects(commit.added()), documents(commit.added()));
            successions.revise(collection, commit.succession().revisions());
            successions.release(
                    collection,
                    objects(commit.released()),
                    documents(commit.released()),
                    commit.succession().kept().stream().map(DocumentId::new).toList());
            String sql = "INSERT INTO manifest VALUES (?, ?, ?, ?, ?) ON CONFLICT (collection_id) DO UPDATE"
                    + " SET version = excluded.version, commit_id = excluded.commit_id, epoch = excluded.epoch, sealed = excluded.sealed";
            catalog.update(sql, collection.id(), version + 1, commit.id(), commit.epoch(), commit.manifest());
        });
    }

    private static List<ObjectId> objects(Messages.ObjectIds ids) {
        return ids.segmentObjects().stream().map(ObjectId::new).toList();
    }

    private static List<DocumentId> documents(Messages.ObjectIds ids) {
        return ids.documents().stream().map(DocumentId::new).toList();
    }
}
