package org.veilsearch.service.internal.collection;

import io.swagger.v3.oas.annotations.Operation;
import java.io.IOException;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.Endings;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.protocol.internal.UnfinishedCopy;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.access.EndedAccess;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.document.VisibleDocuments;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.grant.Epochs;
import org.veilsearch.service.internal.kind.CollectionKinds;

@RestController
@RequestMapping("/v1/collections")
record CollectionRoutes(
        CollectionTable collections,
        VisibleDocuments documents,
        Epochs epochs,
        EndedAccess ended,
        CollectionKinds kinds,
        Maintenance maintenance) {
    @Operation(summary = "List the collections that the token can read")
    @GetMapping
    List<Messages.CollectionSummary> listCollections(
            Caller caller, @RequestParam(defaultValue = "" + Integer.MAX_VALUE) int limit) {
        ServiceException.require(limit >= 0, "The limit is 0 or more");

        return collections.all().stream()
                .filter(each -> caller.isCreatorOf(each)
                        || (caller.reaches(each) && caller.is(each.name(), Role.OWNER, Role.READER)))
                .limit(limit)
                .map(each -> new Messages.CollectionSummary(each.name(), each.scheme(), documents.count(each, caller)))
                .toList();
    }

    @Operation(summary = "Create a collection")
    @PutMapping("/{name}")
    @ResponseStatus(HttpStatus.CREATED)
    void createCollection(@PathVariable String name, Caller caller, @RequestBody Messages.NewCollection request) {
        int keywords = request.keywords();
        ServiceException.require(
                kinds.of(request.scheme()).isInbox() ? keywords >= 1 && keywords <= Limits.KEYWORDS : keywords == 0,
                "An inbox has 1 to " + Limits.KEYWORDS + " keywords a document, and other collections have 0");
        kinds.of(request.scheme()).requireSettings(request);
        Epochs.capsuleKey(request.capsuleKey());
        collections.create(Limits.requireCollectionName(name), caller.creator().orElse(""), request);
    }

    @Operation(summary = "Get a collection's id, scheme, epoch and sealed keys")
    @GetMapping("/{name}")
    Messages.CollectionDetails getCollection(StoredCollection collection, Caller caller) {

        return collections.details(
                collection,
                caller.usesOwnersKeys(collection),
                caller.grant().isEmpty(),
                caller.owns(collection) && epochs.isRotating(collection),
                caller.owns(collection) ? ended.summary(collection.id()) : Endings.HIDDEN);
    }

    @Operation(summary = "Delete a collection and all its documents, and any unfinished copy of it")
    @DeleteMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void dropCollection(StoredCollection collection) {
        collections.withName(UnfinishedCopy.nameFor(collection.id())).ifPresent(this::drop);
        drop(collection);
    }

    private void drop(StoredCollection collection) {
        collections.drop(collection, () -> ended.endAll(collection.id()));
    }

    @Operation(summary = "Repack a collection now, without its removed documents' tags, and bring its sums up to date")
    @PostMapping("/{name}/repack")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void repackCollection(StoredCollection collection) throws IOException {
        maintenance.repack(collection);
        kinds.of(collection.scheme()).prepare(collection);
    }

    @Operation(summary = "Check an inbox's stored tags against their checksums")
    @PostMapping("/{name}/check")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void checkCollection(StoredCollection collection) {
        kinds.of(collection.scheme()).check(collection);
    }
}
