package org.veilsearch.service.internal.grant;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;
import org.veilsearch.peks.KeywordWrap;
import org.veilsearch.pre.Capsule;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentKeys;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.SharedKey;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;

/** The shared keys of documents, as their writers made them. No route returns a capsule unchanged. Keyword wraps are kept here too. */
@Component
public record Capsules(Catalog catalog, Epochs epochs) {
    /** Stores capsules in the transaction that records their documents, and fails unless they are of the current epoch. */
    public void insert(StoredCollection collection, int epoch, Map<DocumentId, byte[]> byDocument) {
        Epochs.Current current = epochs.require(collection, epoch);
        boolean shareable = current.isShareable();
        ServiceException.require(
                byDocument.values().stream().allMatch(key -> (key.length > 0) == shareable),
                "Each document of a shareable collection carries a capsule, and no other document does");
        store(collection, current, byDocument);
    }

    /** Replaces capsules, within a transaction. An empty key only takes the old capsule away. */
    void replace(StoredCollection collection, int epoch, DocumentKeys keys) {
        Epochs.Current current = epochs.require(collection, epoch);
        Map<DocumentId, byte[]> byDocument = new HashMap<>();
        // A wrap is bound to its record, so one for a document that was amended meanwhile would no longer open.
        Set<String> amended = current.hasWraps() ? movedOn(collection, keys) : Set.of();
        keys.entries().stream()
                .filter(entry -> !amended.contains(entry.id()))
                .forEach(entry -> byDocument.put(new DocumentId(entry.id()), entry.key()));
        catalog.updateEach(
                "DELETE FROM capsule WHERE collection_id = ? AND document_id = ?",
                byDocument.keySet().stream().map(id -> new Object[] {collection.id(), id}));
        store(collection, current, byDocument);
        epochs.forgetUnusedKeys(collection);
    }

    /** The wrapped keys of the next documents, pending ones too, that lack a capsule of this epoch. */
    DocumentKeys stale(StoredCollection collection, long after) {
        Epochs.Current current = epochs.current(collection);
        if (!current.isShareable()) {
            return new DocumentKeys(List.of());
        }
        String sql =
                "SELECT sequence, id, wrapped_key FROM document WHERE collection_id = ? AND sequence > ? AND kept = 0 AND NOT EXISTS"
                        + " (SELECT 1 FROM capsule WHERE capsule.collection_id = document.collection_id"
                        + " AND document_id = document.id AND epoch = ?) ORDER BY sequence LIMIT ?";
        RowMapper<DocumentKeys.Entry> entry =
                (row, n) -> new DocumentKeys.Entry(row.getLong(1), row.getString(2), Catalog.bytes(row, 3));
        return new DocumentKeys(
                catalog.query(sql, entry, collection.id(), after, current.number(), Limits.DOCUMENTS_PER_BATCH));
    }

    Map<DocumentId, byte[]> find(StoredCollection collection, List<DocumentId> ids) {
        String sql = "SELECT document_id, encoded FROM capsule WHERE collection_id = ? AND document_id IN";
        return catalog
                .listIn(sql, collection.id(), ids, (row, n) -> Map.entry(row.getString(1), Catalog.bytes(row, 2)))
                .stream()
                .collect(Collectors.toMap(
                        row -> new DocumentId(row.getKey()), Map.Entry::getValue, (first, same) -> first));
    }

    /** The owner compares them with those that it makes itself. */
    DocumentKeys wraps(StoredCollection collection, List<DocumentId> ids) {
        ServiceException.require(
                epochs.current(collection).hasWraps() && ids.size() <= Limits.WRAPS_PER_REQUEST,
                "This route reads up to " + Limits.WRAPS_PER_REQUEST + " keyword wraps of a shareable peks inbox");
        return new DocumentKeys(find(collection, ids).entrySet().stream()
                .map(each -> new DocumentKeys.Entry(0, each.getKey().hex(), each.getValue()))
                .toList());
    }

    private Set<String> movedOn(StoredCollection collection, DocumentKeys keys) {
        Map<String, Long> listed = new HashMap<>();
        keys.entries().forEach(entry -> listed.put(entry.id(), entry.sequence()));
        String sql = "SELECT id, sequence FROM document WHERE collection_id = ? AND id IN";
        return catalog
                .listIn(
                        sql,
                        collection.id(),
                        List.copyOf(listed.keySet()),
                        (row, n) -> Map.entry(row.getString(1), row.getLong(2)))
                .stream()
                .filter(row -> !row.getValue().equals(listed.get(row.getKey())))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    private static void requireCurrent(StoredCollection collection, Epochs.Current current, SharedKey key) {
        if (key.epoch() != current.number()) {
            throw Epochs.stale(collection);
        } else if (current.hasWraps()) {
            KeywordWrap.decode(key.capsule());
            return;
        }
        Capsule capsule = Capsule.decode(key.capsule());
        if (current.capsuleKey().filter(capsule::isFor).isEmpty()) {
            throw Epochs.stale(collection);
        }
        ServiceException.require(capsule.hops() == 0, "A document's capsule must be new");
    }

    private void store(StoredCollection collection, Epochs.Current current, Map<DocumentId, byte[]> byDocument) {
        List<Map.Entry<DocumentId, byte[]>> given = byDocument.entrySet().stream()
                .filter(each -> each.getValue().length > 0)
                .toList();
        given.forEach(each -> requireCurrent(collection, current, SharedKey.decode(each.getValue())));
        catalog.updateEach(
                "INSERT INTO capsule SELECT collection_id, id, ?, ? FROM document WHERE collection_id = ? AND id = ?",
                given.stream()
                        .map(each -> new Object[] {current.number(), each.getValue(), collection.id(), each.getKey()}));
    }
}
