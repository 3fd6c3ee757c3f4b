package org.veilsearch.service.internal.collection;

import io.swagger.v3.oas.annotations.Operation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.MoveMessages;
import org.veilsearch.service.internal.access.EndedAccess;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.document.Successions;
import org.veilsearch.service.internal.failure.ServiceException;

/** Lets a copy of a collection, which a client makes under a new master key, take the collection's place. */
@RestController
@RequestMapping("/v1/moves/{id}")
record MoveRoutes(Catalog catalog, CollectionTable collections, Successions successions, EndedAccess ended) {
    @Operation(
            summary =
                    "Give a copy's documents the stamps of their originals, and make earlier versions of those that were")
    @PostMapping("/stamps")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void copyStamps(@PathVariable String id, @RequestBody MoveMessages.Stamps stamps) {
        StoredCollection copy = require(id);
        CollectionId from = require(stamps.from()).id();
        collections.write(copy, () -> {
            String keptAmong = "SELECT id FROM document WHERE collection_id = ? AND kept = 1 AND id IN";
            Set<String> kept = new HashSet<>(catalog.listIn(
                    keptAmong, from, List.copyOf(stamps.originals().values()), (row, n) -> row.getString(1)));
            List<DocumentId> versions = stamps.originals().entrySet().stream()
                    .filter(pair -> kept.contains(pair.getValue()))
                    .map(pair -> new DocumentId(pair.getKey()))
                    .toList();
            // An earlier version is in no segment, so no commit claims its upload.
            catalog.updateEach(
                    "UPDATE document SET lease_id = NULL WHERE collection_id = ? AND id = ?",
                    versions.stream().map(version -> new Object[] {copy.id(), version}));
            successions.release(copy, List.of(), versions, versions);
            catalog.updateEach(
                    "UPDATE document SET arrived_at = original.arrived_at, invitation = original.invitation,"
                            + " released_at = CASE WHEN original.kept = 1 THEN original.released_at ELSE document.released_at END"
                            + " FROM document AS original WHERE original.collection_id = ? AND original.id = ?"
                            + " AND document.collection_id = ? AND document.id = ?",
                    stamps.originals().entrySet().stream()
                            .map(pair -> new Object[] {from, pair.getValue(), copy.id(), pair.getKey()}));
        });
    }

    @Operation(summary = "Delete a collection and give its name to its copy, in one step, unless it has changed")
    @PutMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void takeOver(@PathVariable String id, @RequestBody MoveMessages.Takeover takeover) {
        catalog.writeExclusively(() -> {
            StoredCollection copy = require(id);
            if (copy.name().equals(takeover.name())) {
                return;
            }
            StoredCollection old = require(takeover.from());
            ServiceException.require(
                    old.name().equals(takeover.name()), "The name is not that of the collection that was copied");
            if (!collections.counts(old).equals(takeover.counts())) {
                throw new ServiceException(
                        ErrorCode.VERSION_CONFLICT,
                        "'" + old.name() + "' has changed since it was copied; copy the changes first");
            }
            collections.drop(old, () -> ended.endAll(old.id()));
            catalog.update(
                    "UPDATE collection SET name = ?, sealed_keys = ?, creator = ? WHERE id = ?",
                    old.name(),
                    takeover.sealedKeys(),
                    old.creator(),
                    copy.id());
        });
    }

    private StoredCollection require(String id) {
        return collections
                .withId(new CollectionId(id))
                .orElseThrow(() -> new ServiceException(
                        ErrorCode.UNKNOWN_COLLECTION, "The collection or its copy was dropped; start again"));
    }
}
