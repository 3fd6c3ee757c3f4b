package org.veilsearch.sdk.internal.keys;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentId;

/** Wraps a document's data key. The context names the collection and the document. */
public interface KeyWrap extends DocumentWrap {
    byte[] wrap(SecretBytes dataKey, String context);

    @Override
    default byte[] wrap(Subject document) {
        return wrap(document.dataKey(), document.context());
    }

    static String context(CollectionId collectionId, DocumentId documentId) {
        return collectionId + "/" + documentId;
    }

    /** Recovers a document's data key from its wrap. */
    interface Opener extends DocumentWrap.Opener {
        SecretBytes unwrap(byte[] wrapped, String context);

        @Override
        default Opened open(byte[] wrapped, String context, byte[] sealedRecord) {
            return Opened.of(unwrap(wrapped, context));
        }
    }
}
