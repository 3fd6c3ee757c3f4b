package org.veilsearch.service.internal.document;

import io.swagger.v3.oas.annotations.Operation;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.access.Quotas;
import org.veilsearch.service.internal.blob.Blob;
import org.veilsearch.service.internal.blob.BlobWriter;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.grant.Capsules;
import org.veilsearch.service.internal.kind.CollectionKind;
import org.veilsearch.service.internal.kind.CollectionKinds;
import org.veilsearch.service.internal.web.Binary;

/** Gives an inbox's document another record, other wrapped keys and more tags. Its text and original stay as they are. */
@RestController
record AmendmentRoutes(
        Catalog catalog,
        CollectionTable collections,
        DocumentTable documents,
        CollectionKinds kinds,
        Blobs blobs,
        Capsules capsules,
        Quotas quotas) {
    @Operation(
            summary =
                    "Replace a document's record and keys and add tags, unless it has changed; it arrives again under a new number")
    @PutMapping(path = "/v1/collections/{name}/amendments/{id}", consumes = Binary.TYPE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void amendDocument(
            StoredCollection collection,
            Caller caller,
            @PathVariable String id,
            @RequestParam long sequence,
            @RequestParam int epoch,
            @RequestBody byte[] body)
            throws IOException {
        CollectionKind kind = kinds.of(collection.scheme());
        if (!kind.takesAmendments(collection)) {
            throw new ServiceException(ErrorCode.WRONG_SCHEME, "This route is for peks inboxes with many-word tags");
        } else if (collections.isDone(collection, Ids.require(id))) {
            return;
        }
        DocumentUpload amendment = DocumentUpload.decode(body);
        ServiceException.require(
                amendment.text().length == 0 && amendment.originalLength() == 0,
                "An amendment has no text and no original");
        DocumentTable.Row row = documents.find(collection, List.of(new DocumentId(amendment.id()))).stream()
                .filter(found -> found.slot() + 1L == sequence)
                .findFirst()
                .orElseThrow(AmendmentRoutes::changed);
        quotas.requireRoom(collection, caller, body.length);
        try (BlobWriter pack = blobs.create();
                CollectionKind.Intake keywords = kind.intake(collection, 1)) {
            keywords.add(amendment);
            long wholeChecksum = copyWith(amendment.record(), row, pack);
            Runnable recordKeywords = keywords.finish();
            Blob blob = pack.finish();
            collections.writeOnce(collection, id, () -> {
                blobs.attach(blob);
                move(collection, sequence, amendment, blob, wholeChecksum);
                catalog.update(
                        "DELETE FROM capsule WHERE collection_id = ? AND document_id = ?", collection.id(), row.id());
                capsules.insert(collection, epoch, Map.of(row.id(), amendment.sharedKey()));
                recordKeywords.run();
            });
        }
    }

    /** Writes the record and the document's other parts, and returns their checksum. A damaged part must not get a new one. */
    private long copyWith(byte[] record, DocumentTable.Row row, BlobWriter pack) throws IOException {
        Placement place = row.placement();
        CRC32C before = new CRC32C();
        CheckedOutputStream after = new CheckedOutputStream(pack, new CRC32C());
        after.write(record);
        try (Blobs.Range old = blobs.open(row.pack(), place.position(), place.recordSize());
                Blobs.Range rest = blobs.open(
                        row.pack(), place.position() + place.recordSize(), place.size() - place.recordSize())) {
            before.update(old.next(place.recordSize()));
            rest.copyTo(new CheckedOutputStream(after, before));
        }
        if (before.getValue() != place.wholeChecksum()) {
            throw new ServiceException(
                    ErrorCode.DAMAGED_OBJECT,
                    "Document " + row.id() + " is damaged; restore it from a backup, or remove it");
        }
        return after.getChecksum().getValue();
    }

    /** The new number tells clients to read the record again, and lets the document appear to a new recipient. */
    private void move(
            StoredCollection collection, long sequence, DocumentUpload amendment, Blob blob, long wholeChecksum) {
        long next = catalog.number(
                "UPDATE collection SET last_sequence = last_sequence + 1, removals = removals + 1 WHERE id = ? RETURNING last_sequence",
                collection.id());
        int moved = catalog.update(
                "UPDATE document SET sequence = ?, blob_id = ?, position = 0, record_size = ?, record_checksum = ?,"
                        + " whole_checksum = ?, wrapped_key = ?, charged = charged + ?"
                        + " WHERE collection_id = ? AND id = ? AND sequence = ? AND released_at IS NULL",
                next,
                blob.id(),
                amendment.record().length,
                Placement.checksum(amendment.wrappedKey(), amendment.record()),
                wholeChecksum,
                amendment.wrappedKey(),
                amendment.tags().stream().mapToLong(tag -> tag.length).sum(),
                collection.id(),
                amendment.id(),
                sequence);
        if (moved == 0) {
            throw changed();
        }
    }

    private static ServiceException changed() {
        return new ServiceException(
                ErrorCode.VERSION_CONFLICT, "The document was amended or removed meanwhile; read it again");
    }
}
