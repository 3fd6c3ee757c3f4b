package org.veilsearch.service.internal.catalog;

import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Id;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;

/** How segment objects and documents go from pending, under a writer's lease, to live, to released, to gone. */
@Component
public record Leases(Catalog catalog, Settings settings) {
    private static final Duration REPEATS_ARE_KNOWN_FOR = Duration.ofDays(7);
    private static final String OBJECTS = "segment_object";
    private static final String DOCUMENTS = "document";

    /** Starts or extends a lease, so that each upload keeps all its writer's earlier uploads too. */
    public void renew(StoredCollection collection, LeaseId lease) {
        String sql =
                "INSERT INTO lease VALUES (?, ?, ?) ON CONFLICT (collection_id, id) DO UPDATE SET expires_at = excluded.expires_at";
        catalog.update(
                sql, collection.id(), lease, catalog.now() + settings.lease().toMillis());
    }

    /** Makes uploads live, and fails unless all are pending under a lease that still runs. */
    public void makeLive(
            StoredCollection collection, LeaseId lease, List<ObjectId> objects, List<DocumentId> documents) {
        claim(OBJECTS, collection.id(), lease, objects);
        claim(DOCUMENTS, collection.id(), lease, documents);
        // The counts must show the commit too, or a copy that was made since the upload would pass for whole.
        catalog.update("UPDATE collection SET last_sequence = last_sequence + 1 WHERE id = ?", collection.id());
    }

    /** Starts the grace period, after which {@link #reclaim} deletes the rows. */
    public void release(StoredCollection collection, List<ObjectId> objects, List<DocumentId> documents) {
        countRemovals(collection, objects.size() + documents.size());
        markReleased(OBJECTS, collection.id(), objects);
        markReleased(DOCUMENTS, collection.id(), documents);
    }

    public void countRemovals(StoredCollection collection, int count) {
        catalog.update("UPDATE collection SET removals = removals + ? WHERE id = ?", count, collection.id());
    }

    /** Deletes the rows that no writer can commit and no reader still needs. */
    public void reclaim() {
        catalog.writeExclusively(() -> {
            long now = catalog.now();
            catalog.update("DELETE FROM lease WHERE expires_at <= ?", now);
            for (String table : List.of(OBJECTS, DOCUMENTS)) {
                catalog.update(
                        "DELETE FROM " + table + " WHERE lease_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM lease"
                                + " WHERE lease.collection_id = " + table + ".collection_id AND lease.id = lease_id)");
                catalog.update(
                        "DELETE FROM " + table + " WHERE released_at <= ?"
                                + (table.equals(DOCUMENTS) ? " AND kept = 0" : ""),
                        now - settings.grace().toMillis());
            }
            catalog.update("DELETE FROM finished_write WHERE finished_at <= ?", now - REPEATS_ARE_KNOWN_FOR.toMillis());
        });
    }

    private void claim(String table, CollectionId collection, LeaseId lease, List<? extends Id> ids) {
        int changed = catalog.updateEach(
                "UPDATE " + table + " SET lease_id = NULL WHERE collection_id = ? AND id = ? AND lease_id IN"
                        + " (SELECT id FROM lease WHERE collection_id = ? AND id = ? AND expires_at > ?)",
                ids.stream().map(id -> new Object[] {collection, id, collection, lease, catalog.now()}));
        if (changed < ids.size()) {
            throw new ServiceException(
                    ErrorCode.LEASE_EXPIRED,
                    "Uploads waited too long for their commit, and nothing was changed; run the operation again");
        }
    }

    private void markReleased(String table, CollectionId collection, List<? extends Id> ids) {
        catalog.updateEach(
                "UPDATE " + table + " SET released_at = ? WHERE collection_id = ? AND id = ? AND released_at IS NULL",
                ids.stream().map(id -> new Object[] {catalog.now(), collection, id}));
    }
}
