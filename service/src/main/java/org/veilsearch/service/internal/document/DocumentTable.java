package org.veilsearch.service.internal.document;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;

/** The documents' rows. A released document can still be read, so that a running search does not fail. */
@Component
public record DocumentTable(Catalog catalog) {
    static final String CURRENT = "lease_id IS NULL AND released_at IS NULL";
    static final String KEPT = "kept = 1";
    private static final String LIVE =
            " FROM document WHERE collection_id = ? AND lease_id IS NULL AND released_at IS NULL AND revises IS NULL";
    private static final String SELECT =
            "SELECT id, sequence, arrived_at, invitation, wrapped_key, index_hash, blob_id, position,"
                    + " record_size, text_size, index_size, original_size, record_checksum, text_checksum, index_checksum,"
                    + " whole_checksum FROM document WHERE ";

    long countLive(StoredCollection collection) {
        return catalog.number("SELECT COUNT(*)" + LIVE, collection.id());
    }

    public Set<DocumentId> liveAmong(StoredCollection collection, List<DocumentId> ids) {
        return new HashSet<>(catalog.listIn(
                "SELECT id" + LIVE + " AND id IN", collection.id(), ids, (row, n) -> new DocumentId(row.getString(1))));
    }

    public Map<DocumentId, Long> sequences(StoredCollection collection, List<DocumentId> ids) {
        String sql = "SELECT id, sequence FROM document WHERE collection_id = ? AND id IN";
        return catalog
                .listIn(sql, collection.id(), ids, (row, n) -> Map.entry(row.getString(1), row.getLong(2)))
                .stream()
                .collect(Collectors.toMap(row -> new DocumentId(row.getKey()), Map.Entry::getValue));
    }

    List<Messages.ListedDocument> log(StoredCollection collection, long after, int limit) {
        return list(CURRENT, collection, after, limit);
    }

    /** Whether the owner has left a removal's receipt for each of these documents that is live. */
    boolean haveReceipts(StoredCollection collection, List<DocumentId> ids) {
        String sql = "SELECT id FROM document WHERE collection_id = ? AND released_at IS NULL AND NOT EXISTS"
                + " (SELECT 1 FROM removal_receipt WHERE removal_receipt.collection_id = document.collection_id"
                + " AND document_id = document.id) AND id IN";
        return catalog.listIn(sql, collection.id(), ids, (row, n) -> true).isEmpty();
    }

    List<Messages.ListedDocument> earlierVersions(StoredCollection collection, long after, int limit) {
        return list(KEPT, collection, after, limit);
    }

    /** The condition holds for the documents, and tells their current revisions from earlier ones. */
    static String listing(String condition) {
        return "SELECT sequence, id, (SELECT MAX(id) FROM document WHERE collection_id = listed.collection_id"
                + " AND revises = listed.id AND " + condition + "), charged, released_at FROM document AS listed"
                + " WHERE collection_id = ? AND revises IS NULL AND " + condition
                + " AND sequence > ? ORDER BY sequence LIMIT ?";
    }

    private List<Messages.ListedDocument> list(String condition, StoredCollection collection, long after, int limit) {
        RowMapper<Messages.ListedDocument> entry = (row, n) -> new Messages.ListedDocument(
                row.getLong(1),
                row.getString(2),
                requireNonNullElse(row.getString(3), ""),
                row.getLong(4),
                row.getLong(5));
        return catalog.query(listing(condition), entry, collection.id(), after, limit);
    }

    List<Row> find(StoredCollection collection, List<DocumentId> ids) {
        return catalog.listIn(SELECT + "collection_id = ? AND id IN", collection.id(), ids, DocumentTable::read);
    }

    List<Row> inSlots(StoredCollection collection, List<Integer> slots) {
        List<Long> sequences = slots.stream().map(slot -> slot + 1L).toList();
        return catalog.listIn(
                SELECT + "collection_id = ? AND sequence IN", collection.id(), sequences, DocumentTable::read);
    }

    List<Row> inPack(String pack) {
        return catalog.query(SELECT + "blob_id = ? ORDER BY position", DocumentTable::read, pack);
    }

    /** Adds rows, within the caller's transaction. Without a lease the documents are live at once. */
    void insert(
            StoredCollection collection, String pack, List<Arrival> arrivals, Caller sender, @Nullable LeaseId lease) {
        String sql = "UPDATE collection SET last_sequence = last_sequence + ? WHERE id = ? RETURNING last_sequence";
        long last = catalog.number(sql, arrivals.size(), collection.id());
        int added = catalog.updateEach(
                "INSERT INTO document VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?, ?, NULL, 0)"
                        + " ON CONFLICT DO NOTHING",
                IntStream.range(0, arrivals.size()).mapToObj(i -> {
                    Arrival each = arrivals.get(i);
                    Placement place = each.placement;
                    return new @Nullable Object[] {
                        collection.id(),
                        each.id,
                        last - arrivals.size() + 1 + i,
                        catalog.now(),
                        sender.label(),
                        pack,
                        place.position(),
                        place.recordSize(),
                        place.textSize(),
                        place.indexSize(),
                        place.originalSize(),
                        place.recordChecksum(),
                        place.textChecksum(),
                        place.indexChecksum(),
                        place.wholeChecksum(),
                        each.indexHash,
                        lease,
                        each.wrappedKey,
                        sender.id(),
                        each.charged
                    };
                }));
        if (added < arrivals.size()) {
            throw new ServiceException(
                    ErrorCode.OBJECT_EXISTS, "A document's id is taken; give each document a new random id");
        }
    }

    private static Row read(ResultSet row, int number) throws SQLException {
        return new Row(
                new DocumentId(row.getString(1)),
                (int) (row.getLong(2) - 1),
                row.getLong(3),
                row.getString(4),
                Catalog.bytes(row, 5),
                Catalog.bytes(row, 6),
                row.getString(7),
                new Placement(
                        row.getLong(8),
                        row.getInt(9),
                        row.getInt(10),
                        row.getInt(11),
                        row.getLong(12),
                        row.getLong(13),
                        row.getLong(14),
                        row.getLong(15),
                        row.getLong(16)));
    }

    record Arrival(DocumentId id, byte[] wrappedKey, byte[] indexHash, Placement placement, long charged) {}

    record Row(
            DocumentId id,
            int slot,
            long arrivedAt,
            String invitation,
            byte[] wrappedKey,
            byte[] indexHash,
            String pack,
            Placement placement) {}
}
