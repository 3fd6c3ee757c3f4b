package org.veilsearch.service.internal.access;

import java.util.Collection;
import java.util.List;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.Endings;
import org.veilsearch.service.internal.catalog.Catalog;

/** Ends tokens and grants, and remembers their ids, so that they stay ended if a backup brings them back. */
@Component
public record EndedAccess(Catalog catalog) {
    private static final String IS_ENDED = " IN (SELECT id FROM ended_access WHERE collection_id = ?)";

    /** Ends the tokens and grants with these ids, and all that they issued, within the caller's transaction. */
    public void end(CollectionId collection, Collection<String> ids) {
        catalog.updateEach(
                "INSERT INTO ended_access VALUES (?, ?) ON CONFLICT DO NOTHING",
                ids.stream().map(id -> new Object[] {collection, id}));
        enforce(collection);
    }

    /** Ends all that a collection has, within the caller's transaction. */
    public void endAll(CollectionId collection) {
        String sql = "SELECT COALESCE(grant_id, id) FROM token WHERE collection_id = ?";
        end(collection, catalog.query(sql, (row, n) -> row.getString(1), collection));
    }

    /** Deletes whatever has an ended id or an ended issuer, within the caller's transaction. */
    public void enforce(CollectionId collection) {
        int issued;
        do {
            issued = note("id FROM token_issuer WHERE issuer_id" + IS_ENDED, collection);
        } while (issued > 0);
        note("grant_id FROM token WHERE grant_id IS NOT NULL AND id" + IS_ENDED, collection);

        if (catalog.update("DELETE FROM reader_grant WHERE collection_id = ? AND id" + IS_ENDED, collection, collection)
                > 0) {
            demandRotation(collection);
        }
        catalog.update("DELETE FROM token WHERE collection_id = ? AND id" + IS_ENDED, collection, collection);
    }

    /** Has the service refuse the collection's writes until its next epoch starts. */
    public void demandRotation(CollectionId collection) {
        catalog.update("UPDATE collection SET rotation_due = 1 WHERE id = ?", collection);
    }

    public boolean isRotationDue(CollectionId collection) {
        return catalog.number("SELECT rotation_due FROM collection WHERE id = ?", collection) > 0;
    }

    public Endings summary(CollectionId collection) {
        return new Endings(Endings.digestOf(ids(collection)), isRotationDue(collection));
    }

    List<String> ids(CollectionId collection) {
        return catalog.query(
                "SELECT id FROM ended_access WHERE collection_id = ?", (row, n) -> row.getString(1), collection);
    }

    boolean has(CollectionId collection, String id) {
        return catalog.number("SELECT COUNT(*) FROM ended_access WHERE collection_id = ? AND id = ?", collection, id)
                > 0;
    }

    /** Notes the selected ids of one collection as ended, and returns how many are new. */
    private int note(String selection, CollectionId collection) {
        return catalog.update(
                "INSERT INTO ended_access SELECT collection_id, " + selection
                        + " AND collection_id = ? ON CONFLICT DO NOTHING",
                collection,
                collection);
    }
}
