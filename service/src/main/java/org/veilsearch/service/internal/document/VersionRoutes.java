package org.veilsearch.service.internal.document;

import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.kind.CollectionKinds;

/** The earlier versions of documents, which only a collection's owner reaches. */
@RestController
@RequestMapping("/v1/collections/{name}/versions")
record VersionRoutes(
        CollectionTable collections, DocumentTable documents, CollectionKinds kinds, Successions successions) {
    private static final int PAGE = 10_000;

    @Operation(summary = "List the next earlier versions in order of arrival, until the list is empty")
    @GetMapping
    List<Messages.ListedDocument> listVersions(
            StoredCollection collection, @RequestParam(defaultValue = "0") long after) {
        return documents.earlierVersions(collection, after, PAGE);
    }

    @Operation(summary = "Turn documents of an inbox into earlier versions")
    @PostMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void keepAsVersions(StoredCollection collection, @RequestBody Messages.DocumentIds request) {
        kinds.require(collection, true);
        List<DocumentId> ids = idsOf(request);
        collections.write(collection, () -> successions.release(collection, List.of(), ids, ids));
    }

    @Operation(summary = "Remove earlier versions")
    @PostMapping("/remove")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void removeVersions(StoredCollection collection, @RequestBody Messages.DocumentIds request) {
        collections.write(collection, () -> successions.discard(collection, idsOf(request)));
    }

    private static List<DocumentId> idsOf(Messages.DocumentIds request) {
        return request.documents().stream().map(DocumentId::new).toList();
    }
}
