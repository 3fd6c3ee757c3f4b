package org.veilsearch.service.internal.backup;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.service.internal.access.EndedAccess;
import org.veilsearch.service.internal.catalog.Catalog;

/**
 * Decides which of the tokens and grants of one restore work. A backup cannot know what was ended after it, so only those
 * work that worked just before the restore. Those that are known as ended go, and the rest are suspended.
 */
final class RestoredAccess {
    private final Catalog catalog;
    private final EndedAccess ended;
    private final Map<CollectionId, Before> collections = new HashMap<>();

    RestoredAccess(Catalog catalog, EndedAccess ended) {
        this.catalog = catalog;
        this.ended = ended;
    }

    /** Call this for each collection of the backup, before its rows are replaced. */
    void noteBefore(CollectionId id) {
        String working = "SELECT id FROM token WHERE collection_id = ? AND suspended = 0";
        collections.put(
                id,
                new Before(
                        catalog.query(working, (row, n) -> row.getString(1), id),
                        grants(id),
                        sharedEpoch(id),
                        ended.isRotationDue(id)));
    }

    /** Call this once all rows are in. With {@code keepAccess}, the operator says that nothing was ended since the backup. */
    void settle(boolean keepAccess) {
        collections.forEach((id, before) -> {
            ended.enforce(id);
            if (!keepAccess) {
                catalog.update("UPDATE token SET suspended = 1 WHERE collection_id = ?", id);
            }
            catalog.updateEach(
                    "UPDATE token SET suspended = 0 WHERE id = ?",
                    before.working.stream().map(token -> new Object[] {token}));
            if (before.rotationDue
                    || sharedEpoch(id) < before.sharedEpoch
                    || !grants(id).containsAll(before.grants)) {
                ended.demandRotation(id);
            }
        });
    }

    private List<String> grants(CollectionId id) {
        return catalog.query("SELECT id FROM reader_grant WHERE collection_id = ?", (row, n) -> row.getString(1), id);
    }

    /** The number of a shareable collection's epoch, and 0 for any other. */
    private long sharedEpoch(CollectionId id) {
        return catalog.number("SELECT epoch_number FROM collection WHERE id = ? AND LENGTH(capsule_key) > 0", id);
    }

    private record Before(List<String> working, List<String> grants, long sharedEpoch, boolean rotationDue) {}
}
