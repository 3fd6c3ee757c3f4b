package org.veilsearch.sdk.internal.http;

import java.util.List;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentKeys;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.SharedKey;

/** The service's routes by which an owner amends a PEKS inbox's documents, and checks their keyword wraps. */
public record InboxApi(CollectionApi routes) {
    /** Replaces a document's record and keys, and adds tags, unless it no longer has this sequence number. */
    public void amend(long sequence, int epoch, DocumentUpload amendment) {
        String path = "/amendments/" + Ids.random() + "?sequence=" + sequence + "&epoch=" + epoch;
        routes.bytes("PUT", path, Body.binary(amendment.encode()));
    }

    /** The stored {@link SharedKey} of each of up to {@link Limits#WRAPS_PER_REQUEST} documents, where it has one. */
    public DocumentKeys wraps(List<DocumentId> ids) {
        Body wanted = Body.json(
                new Messages.DocumentIds(ids.stream().map(DocumentId::hex).toList()));
        return DocumentKeys.decode(routes.bytes("POST", "/wraps/read", wanted));
    }
}
