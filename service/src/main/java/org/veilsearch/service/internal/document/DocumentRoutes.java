package org.veilsearch.service.internal.document;

import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.DocumentRequest;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.Leases;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.grant.Grants;
import org.veilsearch.service.internal.grant.Recipient;
import org.veilsearch.service.internal.kind.CollectionKinds;
import org.veilsearch.service.internal.web.Binary;
import org.veilsearch.service.internal.web.BodyLimit;
import org.veilsearch.service.internal.web.HeapBudget;

@RestController
@RequestMapping("/v1/collections/{name}/documents")
record DocumentRoutes(
        CollectionTable collections,
        DocumentTable documents,
        DocumentIntake intake,
        DocumentParts parts,
        CollectionKinds kinds,
        Leases leases,
        Blobs blobs,
        VisibleDocuments visible,
        Grants grants) {
    @Operation(summary = "Store a batch of sealed documents; a repeat with the same batch id stores nothing")
    @PostMapping(consumes = Binary.TYPE)
    Messages.Receipt addDocuments(
            StoredCollection collection,
            Caller caller,
            HeapBudget.Account heap,
            @RequestParam String batch,
            @RequestParam int count,
            @RequestParam(defaultValue = "1") int epoch,
            @RequestParam(required = false) @Nullable String lease,
            HttpServletRequest request)
            throws IOException {
        LeaseId leaseId = lease == null ? null : new LeaseId(lease);
        DocumentIntake.Batch upload =
                new DocumentIntake.Batch(Ids.require(batch), count, epoch, leaseId, BodyLimit.length(request));
        return intake.receive(collection, caller, heap, upload, request.getInputStream());
    }

    @Operation(summary = "List the next live documents in order of arrival, until the list is empty")
    @GetMapping
    List<Messages.ListedDocument> listDocuments(
            StoredCollection collection, Caller caller, @RequestParam(defaultValue = "0") long after) {
        return visible.page(collection, caller, after);
    }

    @Operation(summary = "Read documents' wrapped keys, sealed records and sealed texts")
    @PostMapping(path = "/read", consumes = Binary.TYPE, produces = Binary.TYPE)
    void readDocuments(
            StoredCollection collection,
            Caller caller,
            HeapBudget.Account heap,
            @RequestBody byte[] body,
            HttpServletResponse response)
            throws IOException {
        DocumentRequest request = DocumentRequest.decode(body);
        List<DocumentId> ids = request.ids().stream().map(DocumentId::new).toList();
        Map<DocumentId, DocumentTable.Row> rows = new HashMap<>();
        documents.find(collection, ids).forEach(row -> rows.put(row.id(), row));
        Optional<Recipient> recipient = grants.recipient(collection, caller);
        recipient.ifPresent(reader -> rows.keySet().retainAll(reader.visibleAmong(ids)));
        Optional<Function<DocumentId, byte[]>> sharedKeys =
                recipient.map(reader -> reader.keys(List.copyOf(rows.keySet())));
        response.setContentType(Binary.TYPE);
        response.setBufferSize(1 << 16);
        parts.readEach(ids, rows, request.withText(), heap, (id, reply) -> {
            DocumentReply keyed =
                    sharedKeys.map(keys -> keys.apply(id)).map(reply::withKey).orElse(reply);
            Frames.write(response.getOutputStream(), keyed.encode());
        });
    }

    @Operation(summary = "Ask whether an upload of this many bytes would be taken, before sending it")
    @GetMapping("/room")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void askForRoom(StoredCollection collection, Caller caller, @RequestParam long bytes) {
        intake.requireRoom(collection, caller, bytes);
    }

    @Operation(summary = "Stream a document's sealed original")
    @GetMapping(path = "/{id}/original", produces = Binary.TYPE)
    void readOriginal(StoredCollection collection, Caller caller, @PathVariable String id, HttpServletResponse response)
            throws IOException {
        List<DocumentId> wanted = List.of(new DocumentId(id));
        boolean hidden = grants.recipient(collection, caller)
                .filter(recipient -> recipient.visibleAmong(wanted).isEmpty())
                .isPresent();
        DocumentTable.Row row = documents.find(collection, hidden ? List.of() : wanted).stream()
                .findFirst()
                .orElseThrow(() -> new ServiceException(
                        ErrorCode.UNKNOWN_OBJECT, "There is no document " + id + "; it may have been removed"));
        Placement place = row.placement();
        Binary.send(blobs.open(row.pack(), place.originalPosition(), place.originalSize()), response);
    }

    @Operation(summary = "Remove documents from an inbox, whose ledger must have their receipts")
    @PostMapping("/remove")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void removeDocuments(StoredCollection collection, @RequestBody Messages.DocumentIds request) {
        kinds.require(collection, true);
        List<DocumentId> ids = request.documents().stream().map(DocumentId::new).toList();
        collections.write(collection, () -> {
            // Release 1 leaves no receipts, so every other client would report its removal as a loss.
            ServiceException.require(
                    documents.haveReceipts(collection, ids),
                    "Nothing was removed or replaced, because this client leaves no receipts, and the inbox's other clients would"
                            + " report a loss; upgrade this Veilsearch client");
            leases.release(collection, List.of(), ids);
        });
    }
}
