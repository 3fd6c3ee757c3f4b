package org.veilsearch.cli.internal.backup;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.veilsearch.core.DamagedDataException;

/**
 * What a backup was taken of.
 *
 * @param store the id of the service's store, which backups of release 1 lack
 * @param collections the ids of its collections
 */
record Origin(Optional<String> store, Set<String> collections) {
    /** The origin of a catalog file, unless the file is damaged. */
    static Optional<Origin> of(Path catalog) throws IOException {
        Map<String, Set<String>> ids = Map.of("store", new HashSet<>(), "collection", new HashSet<>());
        try {
            // Both tables come before the blobs, and the rest of a catalog can have gigabytes.
            BackupFolder.readWhile(catalog, rows -> !rows.table().equals("blob"), rows -> {
                Set<String> found = ids.get(rows.table());
                if (found != null) {
                    rows.column("id").forEach(id -> found.add(id.toString()));
                }
            });
        } catch (DamagedDataException e) {
            return Optional.empty();
        }
        return Optional.of(new Origin(
                requireNonNull(ids.get("store")).stream().findFirst(), requireNonNull(ids.get("collection"))));
    }

    boolean isSameStoreAs(Origin other) {
        boolean bothNamed = store.isPresent() && other.store.isPresent();
        return bothNamed ? store.equals(other.store) : sharesCollectionWith(other);
    }

    /** Whether it is the same store, or one onto which the other's collections were restored. */
    boolean continues(Origin other) {
        return isSameStoreAs(other) || sharesCollectionWith(other);
    }

    private boolean sharesCollectionWith(Origin other) {
        return !Collections.disjoint(collections, other.collections);
    }
}
