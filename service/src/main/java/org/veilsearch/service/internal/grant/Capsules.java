package org.veilsearch.service.internal.grant;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import org.veilsearch.pre.Capsule;
import org.veilsearch.protocol.internal.DocumentKeys;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.SharedKey;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;

/** The shared keys of documents, as their writers made them. No route returns one unchanged. */
@Component
public final class Capsules {
    private final Catalog catalog;
    private final Epochs epochs;

    Capsules(Catalog catalog, Epochs epochs) {
        this.catalog = catalog;
        this.epochs = epochs;
    }

    /** Call it in the transaction that records the documents. It fails unless they were sealed in the current epoch. */
    public void insert(StoredCollection collection, int epoch, Map<String, byte[]> byDocument) {
        Epochs.Current current = epochs.require(collection, epoch);
        ServiceException.require(
                byDocument.values().stream()
                        .allMatch(
                                key -> (key.length > 0) == current.capsuleKey().isPresent()),
                "Each document of a shareable collection carries a capsule, and no other document does");
        store(collection, current, byDocument);
    }

    /** Call it in a transaction. An empty key only takes the old capsule away. */
    void replace(StoredCollection collection, int epoch, DocumentKeys keys) {
        Epochs.Current current = epochs.require(collection, epoch);
        Map<String, byte[]> byDocument = new HashMap<>();
        keys.entries().forEach(entry -> byDocument.put(entry.id(), entry.key()));
        catalog.updateEach(
                "DELETE FROM capsule WHERE collection_id = ? AND document_id = ?",
                byDocument.keySet().stream().map(id -> new Object[] {collection.id(), id}));
        store(collection, current, byDocument);
        epochs.forgetUnusedKeys(collection);
    }

    /** The wrapped keys of the next documents, pending and released ones too, that lack a capsule of this epoch. */
    DocumentKeys stale(StoredCollection collection, long after) {
        Epochs.Current current = epochs.current(collection);
        return new DocumentKeys(
                current.capsuleKey().isEmpty()
                        ? List.of()
                        : catalog.list(
                                "SELECT sequence, id, wrapped_key FROM document WHERE collection_id = ? AND sequence > ? AND NOT EXISTS"
                                        + " (SELECT 1 FROM capsule WHERE capsule.collection_id = document.collection_id"
                                        + " AND document_id = document.id AND epoch = ?) ORDER BY sequence LIMIT ?",
                                row -> new DocumentKeys.Entry(row.getLong(1), row.getString(2), Catalog.bytes(row, 3)),
                                collection.id(),
                                after,
                                current.number(),
                                Limits.DOCUMENTS_PER_BATCH));
    }

    Map<String, byte[]> find(StoredCollection collection, List<String> ids) {
        return catalog
                .listIn(
                        "SELECT document_id, encoded FROM capsule WHERE collection_id = ? AND document_id IN",
                        row -> Map.entry(row.getString(1), Catalog.bytes(row, 2)),
                        collection.id(),
                        ids)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (first, same) -> first));
    }

    private void store(StoredCollection collection, Epochs.Current current, Map<String, byte[]> byDocument) {
        List<Map.Entry<String, byte[]>> given = byDocument.entrySet().stream()
                .filter(each -> each.getValue().length > 0)
                .toList();
        for (Map.Entry<String, byte[]> each : given) {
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
