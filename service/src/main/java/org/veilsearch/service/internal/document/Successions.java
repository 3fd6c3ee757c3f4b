package org.veilsearch.service.internal.document;

import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.Leases;
import org.veilsearch.service.internal.catalog.StoredCollection;

/** Revisions and earlier versions of documents. Every method runs within its caller's transaction. */
@Component
public record Successions(Catalog catalog, Leases leases) {
    private static final String NAMED_BY = " WHERE collection_id = ? AND %s = ? AND ";
    private static final List<String> NAMING_COLUMNS = List.of("id", "revises");

    /** Makes each row the revision of its document, and releases the one before it. */
    public void revise(StoredCollection collection, Map<String, String> revisions) {
        releaseRevisions(
                collection, revisions.keySet().stream().map(DocumentId::new).toList());
        catalog.updateEach(
                "UPDATE document SET revises = ? WHERE collection_id = ? AND id = ?",
                revisions.entrySet().stream()
                        .map(each -> new Object[] {each.getKey(), collection.id(), each.getValue()}));
    }

    /** Releases documents with their revisions. The kept ones are not reclaimed, and lose their recipients' capsules. */
    public void release(
            StoredCollection collection, List<ObjectId> objects, List<DocumentId> documents, List<DocumentId> kept) {
        for (String column : NAMING_COLUMNS) {
            String rows = NAMED_BY.formatted(column) + "released_at IS NULL";
            forEach(
                    "DELETE FROM capsule WHERE (collection_id, document_id) IN (SELECT collection_id, id FROM document"
                            + rows + ")",
                    collection,
                    kept);
            forEach("UPDATE document SET kept = 1" + rows, collection, kept);
        }
        leases.release(collection, objects, documents);
        releaseRevisions(collection, documents);
    }

    /** Lets earlier versions be reclaimed, after a grace period that starts now. */
    void discard(StoredCollection collection, List<DocumentId> versions) {
        leases.countRemovals(collection, versions.size());
        for (String column : NAMING_COLUMNS) {
            forEach(
                    "UPDATE document SET kept = 0, released_at = " + catalog.now() + NAMED_BY.formatted(column)
                            + "kept = 1",
                    collection,
                    versions);
        }
    }

    private void releaseRevisions(StoredCollection collection, List<DocumentId> documents) {
        forEach(
                "UPDATE document SET released_at = " + catalog.now() + NAMED_BY.formatted("revises")
                        + "released_at IS NULL",
                collection,
                documents);
    }

    private void forEach(String sql, StoredCollection collection, List<DocumentId> ids) {
        catalog.updateEach(sql, ids.stream().map(id -> new Object[] {collection.id(), id}));
    }
}
