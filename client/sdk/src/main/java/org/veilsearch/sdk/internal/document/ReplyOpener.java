package org.veilsearch.sdk.internal.document;

import java.time.Instant;
import java.util.List;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.document.DocumentReader.Fate;
import org.veilsearch.sdk.internal.document.DocumentReader.Fetched;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.KeyWrap;

/** Opens what the service sent of a document, and checks it against its id, its wrap and its pin. */
record ReplyOpener(CollectionId collectionId, DocumentWrap.Opener keys) {
    /** Without a revision, the two replies are the same. */
    Fetched open(Pin pin, DocumentReply reply, DocumentReply revised, boolean withText) {
        DocumentId id = pin.id();
        List<DocumentReply.State> states = List.of(reply.state(), revised.state());
        if (states.contains(DocumentReply.State.MISSING)) {
            return new Fetched(
                    id,
                    reply.indexHash(),
                    Fate.MISSING,
                    null,
                    new ServiceException(
                            ErrorCode.UNKNOWN_OBJECT.wireName(),
                            "The service has no document " + id
                                    + "; it was just removed, or must be restored from a backup",
                            null));
        } else if (states.contains(DocumentReply.State.DAMAGED)) {
            return new Fetched(
                    id,
                    reply.indexHash(),
                    Fate.DAMAGED,
                    null,
                    new DamagedDataException("The service's copy of document " + id
                            + " is damaged; restore it from a backup, or remove it by its id and add it again"));
        }
        try {
            OpenDocument document = openFirst(id, reply, withText);
            if (pin.revision() != null) {
                document = revise(document, pin.revision(), revised, withText);
            }
            if (!document.summary().documentId().equals(id)
                    || !pin.holds(document.record(), withText ? document.text() : null)) {
                throw new DamagedDataException(
                        "Document " + id
                                + " is not as its owner stored it; restore it from a backup, or remove it by its id and add it again");
            }
            return new Fetched(id, reply.indexHash(), Fate.OPENED, document, null);
        } catch (DamagedDataException | NewerFormatException e) {
            return new Fetched(id, reply.indexHash(), Fate.UNREADABLE, null, e);
        }
    }

    private OpenDocument openFirst(DocumentId id, DocumentReply reply, boolean withText) {
        DocumentWrap.Opened key = unwrap(id, reply);
        Envelope envelope = Envelope.of(collectionId, id, key.dataKey());
        Envelope.BoundRecord bound = envelope.openBoundRecord(id, reply.record());
        if ((key.bindsParts() && bound.seals() == null)
                || !bound.record().tagged().containsAll(key.provenTerms())) {
            throw new DamagedDataException(
                    "The record of document " + id + " is not one for its key; have its owner remove it by its id");
        }
        return new OpenDocument(
                envelope,
                bound.record(),
                withText ? envelope.openText(reply.text(), bound.seals()) : "",
                Summary.Stamp.of(Instant.ofEpochMilli(reply.arrivedAt()), reply.invitation(), key.origin()),
                null,
                false,
                new Binding(reply.record(), bound.seals(), key.provenTerms()));
    }

    private DocumentWrap.Opened unwrap(DocumentId row, DocumentReply reply) {
        return keys.open(reply.wrappedKey(), KeyWrap.context(collectionId, row), reply.record());
    }

    private OpenDocument revise(OpenDocument first, DocumentId row, DocumentReply reply, boolean withText) {
        Envelope envelope = Envelope.of(collectionId, row, unwrap(row, reply).dataKey());
        Revision revision = envelope.openRevision(reply.record(), withText ? envelope.openText(reply.text()) : "");
        return new OpenDocument(
                first.envelope(),
                revision.record(),
                revision.hasText() ? revision.text() : first.text(),
                first.stamp(),
                row,
                revision.hasText(),
                first.binding());
    }
}
