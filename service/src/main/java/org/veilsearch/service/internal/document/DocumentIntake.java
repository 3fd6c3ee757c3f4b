package org.veilsearch.service.internal.document;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.StreamUtils;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.access.Quotas;
import org.veilsearch.service.internal.blob.Blob;
import org.veilsearch.service.internal.blob.BlobWriter;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.Leases;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.grant.Capsules;
import org.veilsearch.service.internal.kind.CollectionKind;
import org.veilsearch.service.internal.kind.CollectionKinds;
import org.veilsearch.service.internal.web.HeapBudget;

/** Streams a batch of documents into one pack, and records all of it or none. */
@Component
record DocumentIntake(
        CollectionTable collections,
        DocumentTable documents,
        CollectionKinds kinds,
        Leases leases,
        Blobs blobs,
        Capsules capsules,
        Quotas quotas) {
    /** What a document's rows take, so that empty ones are not free. */
    private static final long ROW_BYTES = 1024;

    /** Refuses now what {@link #receive} would. An upload that is large enough to ask first has a single document. */
    void requireRoom(StoredCollection collection, Caller caller, long bytes) {
        ServiceException.require(bytes >= 0, "The number of bytes is 0 or more");
        quotas.requireDocument(bytes);
        quotas.reserve(collection, caller, bytes).close();
    }

    Messages.Receipt receive(
            StoredCollection collection, Caller caller, HeapBudget.Account heap, Batch batch, InputStream body)
            throws IOException {
        CollectionKind kind = kinds.of(collection.scheme());
        if (!kind.isInbox() && !caller.owns(collection)) {
            throw new ServiceException(
                    ErrorCode.FORBIDDEN, "Only its owner can add to '" + collection.name() + "'; send to an inbox");
        }
        ServiceException.require(
                kind.isInbox() == (batch.lease == null),
                "Give a lease for a full-text collection, and none for an inbox");
        ServiceException.require(
                batch.count >= 1 && batch.count <= Limits.DOCUMENTS_PER_BATCH,
                "A batch has 1 to " + Limits.DOCUMENTS_PER_BATCH + " documents");
        CheckedInputStream in = new CheckedInputStream(body, new CRC32C());
        // A repeat must get its answer even if the first filled the quota, so it is kept off the disk.
        if (collections.isDone(collection, batch.id)) {
            return new Messages.Receipt(
                    in.transferTo(OutputStream.nullOutputStream()),
                    in.getChecksum().getValue());
        }
        Quotas.Reservation room = quotas.reserve(collection, caller, batch.length);
        try (room;
                BlobWriter pack = blobs.create();
                CollectionKind.Intake keywords = kind.intake(collection, batch.count)) {
            List<DocumentTable.Arrival> arrivals = new ArrayList<>();
            Map<DocumentId, byte[]> sharedKeys = new HashMap<>();
            long keyBytes = 0;
            for (int i = 0; i < batch.count; i++) {
                byte[] frame = Frames.read(in, heap::holdMessage);
                DocumentUpload document = DocumentUpload.decode(frame);
                keyBytes += document.wrappedKey().length + document.sharedKey().length;
                heap.hold(keyBytes + frame.length);
                quotas.requireDocument(document.originalLength());
                arrivals.add(store(document, frame.length, keywords.add(document), in, pack));
                sharedKeys.put(new DocumentId(document.id()), document.sharedKey());
            }
            ServiceException.require(in.read() < 0, "The batch goes on after its last document; check its count");
            Runnable recordKeywords = keywords.finish();
            Blob blob = pack.finish();
            collections.writeOnce(collection, batch.id, () -> {
                quotas.requireRoom(collection, caller, batch.length);
                blobs.attach(blob);
                if (batch.lease != null) {
                    leases.renew(collection, batch.lease);
                }
                documents.insert(collection, blob.id(), arrivals, caller, batch.lease);
                capsules.insert(collection, batch.epoch, sharedKeys);
                recordKeywords.run();
            });
        }
        return new Messages.Receipt(batch.length, in.getChecksum().getValue());
    }

    private static DocumentTable.Arrival store(
            DocumentUpload document, int frameBytes, byte[] index, InputStream original, BlobWriter pack)
            throws IOException {
        long position = pack.size();
        CheckedOutputStream parts = new CheckedOutputStream(pack, new CRC32C());
        parts.write(document.record());
        parts.write(document.text());
        parts.write(index);
        if (StreamUtils.copyRange(original, parts, 0, document.originalLength() - 1) < document.originalLength()) {
            throw new EOFException("an original is cut short");
        }
        return new DocumentTable.Arrival(
                new DocumentId(document.id()),
                document.wrappedKey(),
                index.length == 0 ? index : Primitives.sha256().digest(index),
                Placement.of(position, document, index, parts.getChecksum().getValue()),
                ROW_BYTES + frameBytes + document.originalLength());
    }

    /** What an upload says of itself. A repeat has the same id, and the length is in bytes. */
    record Batch(String id, int count, int epoch, @Nullable LeaseId lease, long length) {}
}
