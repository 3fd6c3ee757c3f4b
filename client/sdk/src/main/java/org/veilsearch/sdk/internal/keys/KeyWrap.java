package org.veilsearch.sdk.internal.keys;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentId;

/** Wraps a document's data key. The context names the collection and the document. */
public interface KeyWrap {
    byte[] wrap(SecretBytes dataKey, String context);

    static String context(CollectionId collectionId, DocumentId documentId) {
        return collectionId + "/" + documentId;
    }

    /** Recovers a document's data key from its wrap. */
    interface Opener {
        SecretBytes unwrap(byte[] wrapped, String context);
    }
}
