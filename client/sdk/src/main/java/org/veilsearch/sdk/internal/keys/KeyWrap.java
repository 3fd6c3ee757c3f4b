package org.veilsearch.sdk.internal.keys;

import org.veilsearch.core.SecretBytes;

/** Wraps a document's data key. The context names the collection and the document. */
public interface KeyWrap {
    byte[] wrap(SecretBytes dataKey, String context);

    static String context(String collectionId, String documentId) {
        return collectionId + "/" + documentId;
    }

    /** The other direction. */
    interface Opener {
        SecretBytes unwrap(byte[] wrapped, String context);
    }
}
