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
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.access.AccessRules;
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
import org.veilsearch.service.internal.kind.Kinds;
import org.veilsearch.service.internal.web.BodyLimit;
import org.veilsearch.service.internal.web.HeapBudget;

/** Streams a batch of documents into one pack, and records all of it or none. */
@Component
final class DocumentIntake {
    /** What a document's rows take, so that empty ones are not free. */
    private static final long ROW_BYTES = 1024;

    private final CollectionTable collections;
    private final DocumentTable documents;
    private final Kinds kinds;
    private final Leases leases;
    private final Blobs blobs;
    private final Capsules capsules;
    private final Quotas quotas;
    private final BodyLimit bodies;

    DocumentIntake(
            CollectionTable collections,
            DocumentTable documents,
            Kinds kinds,
            Leases leases,
            Blobs blobs,
            Capsules capsules,
            Quotas quotas,
            BodyLimit bodies) {
        this.quotas = quotas;
        this.bodies = bodies;
        this.capsules = capsules;
        this.collections = collections;
        this.documents = documents;
        this.kinds = kinds;
        this.leases = leases;
        this.blobs = blobs;
    }

    /** An upload that is too large to be refused after it was sent has a single document. */
    void requireRoom(StoredCollection collection, long bytes) {
        quotas.requireDocument(bytes);
        quotas.reserve(collection, bytes).close();
    }

    Messages.Receipt receive(
            StoredCollection collection,
            String batch,
            int count,
            int epoch,
            @Nullable String lease,
            long length,
            InputStream body)
            throws IOException {
        CollectionKind kind = kinds.of(collection.scheme());
        Caller caller = AccessRules.caller();
        if (!kind.isInbox() && !caller.owns(collection)) {
            throw new ServiceException(
                    ErrorCode.FORBIDDEN, "Only its owner can add to '" + collection.name() + "'; send to an inbox");
        }
        ServiceException.require(
                kind.isInbox() == (lease == null), "Give a lease for a full-text collection, and none for an inbox");
        ServiceException.require(
                count >= 1 && count <= Limits.DOCUMENTS_PER_BATCH,
                "A batch has 1 to " + Limits.DOCUMENTS_PER_BATCH + " documents");
        CheckedInputStream in = new CheckedInputStream(body, new CRC32C());
        // A repeat must get its answer even if the first filled the quota, so it is kept off the disk.
        if (collections.isDone(collection, batch)) {
            return new Messages.Receipt(
                    in.transferTo(OutputStream.nullOutputStream()),
                    in.getChecksum().getValue());
        }
        try (Quotas.Reservation room = quotas.reserve(collection, length);
                BlobWriter pack = blobs.create();
                CollectionKind.Intake keywords = kind.intake(collection, count)) {
            List<DocumentTable.Arrival> arrivals = new ArrayList<>();
            Map<String, byte[]> sharedKeys = new HashMap<>();
            long keyBytes = 0;
            for (int i = 0; i < count; i++) {
                byte[] frame = Frames.read(in, bodies::admit);
                DocumentUpload document = DocumentUpload.decode(frame);
                keyBytes += document.wrappedKey().length + document.sharedKey().length;
                HeapBudget.current().hold(keyBytes + frame.length);
                quotas.requireDocument(document.originalLength());
                arrivals.add(store(document, frame.length, keywords.add(document), in, pack));
                sharedKeys.put(document.id(), document.sharedKey());
            }
            ServiceException.require(in.read() < 0, "The batch goes on after its last document; check its count");
            Runnable recordKeywords = keywords.finish();
            Blob blob = pack.finish();
            collections.writeOnce(collection, batch, () -> {
                room.confirm();
                blobs.attach(blob);
                if (lease != null) {
                    leases.renew(collection, lease);
                }
                documents.insert(collection, blob.id(), arrivals, caller, lease);
                capsules.insert(collection, epoch, sharedKeys);
                recordKeywords.run();
            });
        }
        return new Messages.Receipt(length, in.getChecksum().getValue());
    }

    private static DocumentTable.Arrival store(
            DocumentUpload document, int frameBytes, byte[] index, InputStream original, BlobWriter pack)
            throws IOException {
        long position = pack.size();
        CheckedOutputStream parts = new CheckedOutputStream(pack, new CRC32C());
        parts.write(document.record());
        parts.write(document.text());
        parts.write(index);
        copy(original, parts, document.originalLength());
        return new DocumentTable.Arrival(
                document.id(),
                document.wrappedKey(),
                index.length == 0 ? index : Primitives.sha256().digest(index),
                Placement.of(position, document, index, parts.getChecksum().getValue()),
                ROW_BYTES + frameBytes + document.originalLength());
    }

    private static void copy(InputStream in, OutputStream out, long length) throws IOException {
        byte[] buffer = new byte[(int) Math.min(length, 1 << 16)];
        for (long left = length; left > 0; ) {
            int count = in.read(buffer, 0, (int) Math.min(left, buffer.length));
            if (count < 0) {
                throw new EOFException("an original is cut short");
            }
            out.write(buffer, 0, count);
            left -= count;
        }
    }
}
