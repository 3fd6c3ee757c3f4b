package org.veilsearch.service.internal.catalog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.Endings;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.LedgerMessages;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.failure.ServiceException;

/** The collections' rows, and the transactions that change one collection. */
@Component
public record CollectionTable(Catalog catalog) {
    private static final String SELECT = "SELECT id, name, scheme, keywords, creator FROM collection ";
    private static final RowMapper<StoredCollection> COLLECTION = (row, n) -> new StoredCollection(
            new CollectionId(row.getString(1)), row.getString(2), row.getString(3), row.getInt(4), row.getString(5));

    /** Repeating a creation, with the same id, does nothing. */
    public void create(String name, String creator, Messages.NewCollection request) {
        CollectionId id = new CollectionId(request.id());
        catalog.writeExclusively(() -> {
            List<StoredCollection> rivals = catalog.query(SELECT + "WHERE name = ? OR id = ?", COLLECTION, name, id);
            if (rivals.isEmpty()) {
                String sql =
                        "INSERT INTO collection (id, name, scheme, keywords, sealed_keys, epoch, service_key, capsule_key, creator)"
                                + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
                catalog.update(
                        sql,
                        id,
                        name,
                        request.scheme(),
                        request.keywords(),
                        request.sealedKeys(),
                        request.epoch(),
                        request.serviceKey(),
                        request.capsuleKey(),
                        creator);
            } else if (!rivals.get(0).id().equals(id) || !rivals.get(0).name().equals(name)) {
                throw new ServiceException(
                        ErrorCode.COLLECTION_EXISTS,
                        "The collection '" + rivals.get(0).name() + "' exists already; use it, or choose another name");
            }
        });
    }

    public StoredCollection require(String name) {
        return withName(name).orElseThrow(() -> unknown(name));
    }

    public Optional<StoredCollection> withName(String name) {
        return catalog.find(SELECT + "WHERE name = ?", COLLECTION, name);
    }

    public Optional<StoredCollection> withId(CollectionId id) {
        return catalog.find(SELECT + "WHERE id = ?", COLLECTION, id);
    }

    public LedgerMessages.Counts counts(StoredCollection collection) {
        return read(
                collection,
                "last_sequence, removals",
                (row, n) -> new LedgerMessages.Counts(row.getLong(1), row.getLong(2)));
    }

    public List<StoredCollection> all() {
        return catalog.query(SELECT, COLLECTION).stream()
                .sorted(Comparator.comparing(StoredCollection::name))
                .toList();
    }

    /** Reads more columns of the collection's row, and fails if the collection was dropped meanwhile. */
    public <T> T read(StoredCollection collection, String columns, RowMapper<T> reader) {
        return catalog.find("SELECT " + columns + " FROM collection WHERE id = ?", reader, collection.id())
                .orElseThrow(() -> unknown(collection.name()));
    }

    public Messages.CollectionDetails details(
            StoredCollection collection, boolean withKeys, boolean withEpoch, boolean rotating, Endings endings) {
        return read(
                collection,
                "sealed_keys, epoch",
                (row, n) -> new Messages.CollectionDetails(
                        collection.name(),
                        collection.id().hex(),
                        collection.scheme(),
                        withKeys ? row.getBytes(1) : new byte[0],
                        withEpoch ? row.getBytes(2) : new byte[0],
                        rotating,
                        endings));
    }

    /** Deletes the collection's rows, after some last work in the same transaction. Its blobs go when their grace period ends. */
    public void drop(StoredCollection collection, Runnable lastWork) {
        catalog.write(collection.id(), () -> {
            // A copy that has taken its original's place since it was looked up is now all there is of that collection.
            if (withId(collection.id())
                    .filter(now -> !now.name().equals(collection.name()))
                    .isPresent()) {
                throw unknown(collection.name());
            }
            lastWork.run();
            catalog.update("DELETE FROM collection WHERE id = ?", collection.id());
        });
    }

    /** Runs work in a transaction in which the collection is sure to exist. */
    public void write(StoredCollection collection, Runnable work) {
        catalog.write(collection.id(), () -> {
            read(collection, "1", (row, n) -> true);
            work.run();
        });
    }

    /** Runs work as {@link #write} does, and returns its result. */
    public <T> T compute(StoredCollection collection, Supplier<T> work) {
        List<T> result = new ArrayList<>();
        write(collection, () -> result.add(work.get()));
        return result.get(0);
    }

    public boolean isDone(StoredCollection collection, String writeId) {
        String sql = "SELECT COUNT(*) FROM finished_write WHERE collection_id = ? AND id = ?";
        return catalog.number(sql, collection.id(), writeId) > 0;
    }

    /** Runs work as {@link #write} does, unless a write with this id has been done. */
    public void writeOnce(StoredCollection collection, String writeId, Runnable work) {
        write(collection, () -> {
            String sql = "INSERT INTO finished_write VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
            int added = catalog.update(sql, collection.id(), writeId, catalog.now());
            if (added == 1) {
                work.run();
            }
        });
    }

    private static ServiceException unknown(String name) {
        return new ServiceException(
                ErrorCode.UNKNOWN_COLLECTION, "There is no collection '" + name + "'; check the name, or create it");
    }
}
