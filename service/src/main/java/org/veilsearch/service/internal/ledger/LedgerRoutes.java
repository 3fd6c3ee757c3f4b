package org.veilsearch.service.internal.ledger;

import io.swagger.v3.oas.annotations.Operation;
import java.util.HashMap;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.LedgerMessages;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;

@RestController
@RequestMapping("/v1/collections/{name}/ledger")
record LedgerRoutes(Catalog catalog, CollectionTable collections) {
    @Operation(summary = "Get the counts of arrivals and removals, by which a client sees that an inbox has changed")
    @GetMapping
    LedgerMessages.Counts getCounts(StoredCollection collection, Caller caller) {
        if (caller.grant().isPresent()) {
            throw new ServiceException(ErrorCode.UNKNOWN_OBJECT, "A grant shows only its own documents; list those");
        }
        return collections.counts(collection);
    }

    @Operation(summary = "Keep the owner's receipts for documents that it is about to remove from an inbox")
    @PutMapping("/receipts")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void putReceipts(StoredCollection collection, @RequestBody LedgerMessages.Receipts receipts) {
        String sql =
                "INSERT INTO removal_receipt SELECT collection_id, id, ? FROM document WHERE collection_id = ? AND id = ?"
                        + " ON CONFLICT (collection_id, document_id) DO UPDATE SET proof = excluded.proof";
        collections.write(
                collection,
                () -> catalog.updateEach(
                        sql, receipts.proofs().entrySet().stream().map(each ->
                                new Object[] {each.getValue(), collection.id(), each.getKey()})));
    }

    @Operation(
            summary =
                    "Keep the owner's receipts for the numbers that senders gave documents which it is about to remove")
    @PutMapping("/numbers")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void putNumberReceipts(StoredCollection collection, @RequestBody LedgerMessages.Receipts receipts) {
        collections.write(collection, () -> {
            catalog.updateEach(
                    "INSERT INTO removal_receipt VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                    receipts.proofs().entrySet().stream()
                            .map(each -> new Object[] {collection.id(), each.getKey(), each.getValue()}));
            // These name no document, so only this bounds them.
            ServiceException.require(
                    catalog.number("SELECT COUNT(*) FROM removal_receipt WHERE collection_id = ?", collection.id())
                            <= 2 * collections.counts(collection).arrivals(),
                    "A document has at most two receipts: one for its id, and one for its number");
        });
    }

    @Operation(summary = "Read the receipts that there are for these documents")
    @PostMapping("/receipts/read")
    LedgerMessages.Receipts readReceipts(StoredCollection collection, @RequestBody Messages.DocumentIds wanted) {
        String sql = "SELECT document_id, proof FROM removal_receipt WHERE collection_id = ? AND document_id IN";
        Map<String, byte[]> proofs = new HashMap<>();
        catalog.listIn(
                        sql,
                        collection.id(),
                        wanted.documents(),
                        (row, n) -> Map.entry(row.getString(1), row.getBytes(2)))
                .forEach(each -> proofs.put(each.getKey(), each.getValue()));
        return new LedgerMessages.Receipts(proofs);
    }
}
