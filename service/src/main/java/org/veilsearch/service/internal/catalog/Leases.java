package org.veilsearch.service.internal.catalog;

import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;

/** How objects go from pending, under a writer's lease, to live, to released, to gone. */
@Component
public final class Leases {
    private static final Duration REPEATS_ARE_KNOWN_FOR = Duration.ofDays(7);

    private final Catalog catalog;
    private final Settings settings;

    Leases(Catalog catalog, Settings settings) {
        this.catalog = catalog;
        this.settings = settings;
    }

    /** Each upload keeps all its writer's earlier uploads too. */
    public void renew(StoredCollection collection, String lease) {
        catalog.update(
                "INSERT INTO lease VALUES (?, ?, ?) ON CONFLICT (collection_id, id) DO UPDATE SET expires_at = excluded.expires_at",
                collection.id(),
                lease,
                catalog.now() + settings.lease().toMillis());
    }

    /** Fails unless all are pending under a lease that still runs. */
    public void makeLive(StoredCollection collection, Table table, String lease, List<String> ids) {
        int changed = catalog.updateEach(
                "UPDATE " + table.sql + " SET lease_id = NULL WHERE collection_id = ? AND id = ? AND lease_id IN"
                        + " (SELECT id FROM lease WHERE collection_id = ? AND id = ? AND expires_at > ?)",
                ids.stream().map(id -> new Object[] {collection.id(), id, collection.id(), lease, catalog.now()}));
        if (changed < ids.size()) {
            throw new ServiceException(
                    ErrorCode.LEASE_EXPIRED,
                    "Uploads waited too long for their commit, and nothing was changed; run the operation again");
        }
    }

    public void release(StoredCollection collection, Table table, List<String> ids) {
        catalog.update("UPDATE collection SET removals = removals + ? WHERE id = ?", ids.size(), collection.id());
        catalog.updateEach(
                "UPDATE " + table.sql
                        + " SET released_at = ? WHERE collection_id = ? AND id = ? AND released_at IS NULL",
                ids.stream().map(id -> new Object[] {catalog.now(), collection.id(), id}));
    }

    /** Deletes the rows that no writer can commit and no reader still needs. */
    public void reclaim() {
        catalog.writeExclusively(() -> {
            long now = catalog.now();
            catalog.update("DELETE FROM lease WHERE expires_at <= ?", now);
            for (Table table : Table.values()) {
                catalog.update("DELETE FROM " + table.sql
                        + " WHERE lease_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM lease"
                        + " WHERE lease.collection_id = " + table.sql + ".collection_id AND lease.id = lease_id)");
                catalog.update(
                        "DELETE FROM " + table.sql + " WHERE released_at <= ?",
                        now - settings.grace().toMillis());
            }
            catalog.update("DELETE FROM finished_write WHERE finished_at <= ?", now - REPEATS_ARE_KNOWN_FOR.toMillis());
        });
    }

    /** The tables whose rows have this life. */
    public enum Table {
        SEGMENT_OBJECTS("segment_object"),
        DOCUMENTS("document");

        private final String sql;

        Table(String sql) {
            this.sql = sql;
        }
    }
}
