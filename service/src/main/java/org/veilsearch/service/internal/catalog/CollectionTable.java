package org.veilsearch.service.internal.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.failure.ServiceException;

/** The collections. */
@Component
public final class CollectionTable {
    private static final String SELECT = "SELECT id, name, scheme, keywords FROM collection ";

    private final Catalog catalog;

    CollectionTable(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Repeating a creation, with the same id, does nothing. */
    public void create(String name, Messages.NewCollection request) {
        catalog.writeExclusively(() -> {
            List<StoredCollection> rivals =
                    catalog.list(SELECT + "WHERE name = ? OR id = ?", CollectionTable::read, name, request.id());
            if (rivals.isEmpty()) {
                catalog.update(
                        "INSERT INTO collection (id, name, scheme, keywords, sealed_keys, epoch, service_key, capsule_key)"
                                + " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                        request.id(),
                        name,
                        request.scheme(),
                        request.keywords(),
                        request.sealedKeys(),
                        request.epoch(),
                        request.serviceKey(),
                        request.capsuleKey());
            } else if (!rivals.get(0).id().equals(request.id())
                    || !rivals.get(0).name().equals(name)) {
                throw new ServiceException(
                        ErrorCode.COLLECTION_EXISTS,
                        "The collection '" + rivals.get(0).name() + "' exists already; use it, or choose another name");
            }
        });
    }

    public StoredCollection require(String name) {
        return catalog.find(SELECT + "WHERE name = ?", CollectionTable::read, name)
                .orElseThrow(() -> unknown(name));
    }

    public List<StoredCollection> all() {
        return catalog.list(SELECT, CollectionTable::read).stream()
                .sorted(Comparator.comparing(StoredCollection::name))
                .toList();
    }

    public Messages.CollectionDetails details(
            StoredCollection collection, boolean withKeys, boolean withEpoch, boolean rotating) {
        return catalog.find(
                        "SELECT sealed_keys, epoch FROM collection WHERE id = ?",
                        row -> new Messages.CollectionDetails(
                                collection.name(),
                                collection.id(),
                                collection.scheme(),
                                withKeys ? row.getBytes(1) : new byte[0],
                                withEpoch ? row.getBytes(2) : new byte[0],
                                rotating),
                        collection.id())
                .orElseThrow(() -> unknown(collection.name()));
    }

    /** Its blobs go when their grace period ends. */
    public void drop(StoredCollection collection) {
        catalog.write(collection.id(), () -> catalog.update("DELETE FROM collection WHERE id = ?", collection.id()));
    }

    /** Runs work in a transaction in which the collection is sure to exist. */
    public void write(StoredCollection collection, Runnable work) {
        catalog.write(collection.id(), () -> {
            if (catalog.find("SELECT 1 FROM collection WHERE id = ?", row -> true, collection.id())
                    .isEmpty()) {
                throw unknown(collection.name());
            }
            work.run();
        });
    }

    /** As {@link #write}, for work with a result. */
    public <T> T compute(StoredCollection collection, Supplier<T> work) {
        List<T> result = new ArrayList<>();
        write(collection, () -> result.add(work.get()));
        return result.get(0);
    }

    public boolean isDone(StoredCollection collection, String writeId) {
        return catalog.find(
                        "SELECT 1 FROM finished_write WHERE collection_id = ? AND id = ?",
                        row -> true,
                        collection.id(),
                        writeId)
                .isPresent();
    }

    /** As {@link #write}, unless a write with this id has been done. */
    public void writeOnce(StoredCollection collection, String writeId, Runnable work) {
        write(collection, () -> {
            int added = catalog.update(
                    "INSERT INTO finished_write VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                    collection.id(),
                    writeId,
                    catalog.now());
            if (added == 1) {
                work.run();
            }
        });
    }

    public static ServiceException unknown(String name) {
        return new ServiceException(
                ErrorCode.UNKNOWN_COLLECTION, "There is no collection '" + name + "'; check the name, or create it");
    }

    private static StoredCollection read(ResultSet row) throws SQLException {
        return new StoredCollection(row.getString(1), row.getString(2), row.getString(3), row.getInt(4));
    }
}
