package org.veilsearch.service.internal.grant;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;
import org.veilsearch.pre.Capsule;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentKeys;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.SharedKey;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;

/** The shared keys of documents, as their writers made them. No route returns one unchanged. */
@Component
public record Capsules(Catalog catalog, Epochs epochs) {
    /** Stores capsules in the transaction that records their documents, and fails unless they are of the current epoch. */
    public void insert(StoredCollection collection, int epoch, Map<DocumentId, byte[]> byDocument) {
        Epochs.Current current = epochs.require(collection, epoch);
        boolean shareable = current.capsuleKey().isPresent();
        ServiceException.require(
                byDocument.values().stream().allMatch(key -> (key.length > 0) == shareable),
                "Each document of a shareable collection carries a capsule, and no other document does");
        store(collection, current, byDocument);
    }

    /** Replaces capsules, within a transaction. An empty key only takes the old capsule away. */
    void replace(StoredCollection collection, int epoch, DocumentKeys keys) {
        Epochs.Current current = epochs.require(collection, epoch);
        Map<DocumentId, byte[]> byDocument = new HashMap<>();
        keys.entries().forEach(entry -> byDocument.put(new DocumentId(entry.id()), entry.key()));
        catalog.updateEach(
                "DELETE FROM capsule WHERE collection_id = ? AND document_id = ?",
                byDocument.keySet().stream().map(id -> new Object[] {collection.id(), id}));
        store(collection, current, byDocument);
        epochs.forgetUnusedKeys(collection);
    }

    /** The wrapped keys of the next documents, pending ones too, that lack a capsule of this epoch. */
    DocumentKeys stale(StoredCollection collection, long after) {
        Epochs.Current current = epochs.current(collection);
        if (current.capsuleKey().isEmpty()) {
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

    private void store(StoredCollection collection, Epochs.Current current, Map<DocumentId, byte[]> byDocument) {
        List<Map.Entry<DocumentId, byte[]>> given = byDocument.entrySet().stream()
                .filter(each -> each.getValue().length > 0)
                .toList();
        for (Map.Entry<DocumentId, byte[]> each : given) {
            SharedKey key = SharedKey.decode(each.getValue());
            Capsule capsule = Capsule.decode(key.capsule());
            if (key.epoch() != current.number()
                    || current.capsuleKey().filter(capsule::isFor).isEmpty()) {
                throw Epochs.stale(collection);
            }
            ServiceException.require(capsule.hops() == 0, "A document's capsule must be new");
        }
        catalog.updateEach(
                "INSERT INTO capsule SELECT collection_id, id, ?, ? FROM document WHERE collection_id = ? AND id = ?",
                given.stream()
                        .map(each -> new Object[] {current.number(), each.getValue(), collection.id(), each.getKey()}));
    }
}
