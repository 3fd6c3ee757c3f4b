package org.veilsearch.service.internal.document;

import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
import org.veilsearch.protocol.internal.DocumentRequest;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.access.Addressed;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.Leases;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.grant.Grants;
import org.veilsearch.service.internal.kind.Kinds;
import org.veilsearch.service.internal.web.Binary;
import org.veilsearch.service.internal.web.BodyLimit;

@RestController
@RequestMapping("/v1/collections/{name}/documents")
final class DocumentRoutes {

    private final Addressed addressed;
    private final CollectionTable collections;
    private final DocumentTable documents;
    private final DocumentIntake intake;
    private final DocumentParts parts;
    private final Kinds kinds;
    private final Leases leases;
    private final Blobs blobs;
    private final DocumentLog log;
    private final Grants grants;

    DocumentRoutes(
            Addressed addressed,
            CollectionTable collections,
            DocumentTable documents,
            DocumentIntake intake,
            DocumentParts parts,
            Kinds kinds,
            Leases leases,
            Blobs blobs,
            DocumentLog log,
            Grants grants) {
        this.log = log;
        this.grants = grants;
        this.addressed = addressed;
        this.collections = collections;
        this.documents = documents;
        this.intake = intake;
        this.parts = parts;
        this.kinds = kinds;
        this.leases = leases;
        this.blobs = blobs;
    }

    @Operation(summary = "Store a batch of sealed documents; a repeat with the same batch id stores nothing")
    @PostMapping(consumes = Binary.TYPE)
    @Binary.StreamedBody
    Messages.Receipt addDocuments(
            @PathVariable String name,
            @RequestParam String batch,
            @RequestParam int count,
            @RequestParam(defaultValue = "1") int epoch,
            @RequestParam(required = false) @Nullable String lease,
            HttpServletRequest request)
            throws IOException {
        return intake.receive(
                addressed.collection(name),
                Ids.require(batch),
                count,
                epoch,
                lease == null ? null : Ids.require(lease),
                BodyLimit.length(request),
                request.getInputStream());
    }

    @Operation(summary = "List the next live documents in order of arrival, until the list is empty")
    @GetMapping
    List<Messages.LogEntry> listDocuments(@PathVariable String name, @RequestParam(defaultValue = "0") long after) {
        return log.page(addressed.collection(name), after);
    }

    @Operation(summary = "Read documents' wrapped keys, sealed records and sealed texts")
    @PostMapping(path = "/read", consumes = Binary.TYPE, produces = Binary.TYPE)
    void readDocuments(@PathVariable String name, @RequestBody byte[] body, HttpServletResponse response)
            throws IOException {
        DocumentRequest request = DocumentRequest.decode(body);
        Map<String, DocumentTable.Row> rows = new HashMap<>();
        StoredCollection collection = addressed.collection(name);
        documents.find(collection, request.ids()).forEach(row -> rows.put(row.id(), row));
        Optional<Map<String, byte[]>> sharedKeys =
                grants.recipient(collection).map(recipient -> recipient.keys(request.ids()));
        sharedKeys.ifPresent(keys -> rows.keySet().retainAll(keys.keySet()));
        response.setContentType(Binary.TYPE);
        response.setBufferSize(1 << 16);
        parts.readEach(
                request.ids(),
                rows,
                request.withText(),
                (id, reply) -> Frames.write(
                        response.getOutputStream(),
                        sharedKeys
                                .map(keys -> reply.withKey(keys.getOrDefault(id, new byte[0])))
                                .orElse(reply)
                                .encode()));
    }

    @Operation(summary = "Ask whether an upload of this many bytes would be taken, before sending it")
    @GetMapping("/room")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void askForRoom(@PathVariable String name, @RequestParam long bytes) {
        intake.requireRoom(addressed.collection(name), bytes);
    }

    @Operation(summary = "Stream a document's sealed original")
    @GetMapping(path = "/{id}/original", produces = Binary.TYPE)
    void readOriginal(@PathVariable String name, @PathVariable String id, HttpServletResponse response)
            throws IOException {
        StoredCollection collection = addressed.collection(name);
        List<String> wanted = List.of(Ids.require(id));
        boolean hidden = grants.recipient(collection)
                .filter(recipient -> recipient.visibleAmong(wanted).isEmpty())
                .isPresent();
        DocumentTable.Row row = documents.find(collection, hidden ? List.of() : wanted).stream()
                .findFirst()
                .orElseThrow(() -> new ServiceException(
                        ErrorCode.UNKNOWN_OBJECT, "There is no document " + id + "; it may have been removed"));
        long size = row.placement().originalSize();
        Binary.send(blobs.open(row.pack(), row.placement().originalPosition(), size), size, response);
    }

    @Operation(summary = "Remove documents from an inbox")
    @PostMapping("/remove")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void removeDocuments(@PathVariable String name, @RequestBody Messages.DocumentIds request) {
        StoredCollection collection = addressed.collection(name);
        kinds.require(collection, true);
        collections.write(collection, () -> leases.release(collection, Leases.Table.DOCUMENTS, request.documents()));
    }
}
