package org.veilsearch.sdk.internal.keys;

import org.veilsearch.core.SecretBytes;

/** Wraps a document's data key for the collection's owner. The context names the collection and the document. */
public interface KeyWrap {
    byte[] wrap(SecretBytes dataKey, String context);

    /** The other direction. */
    interface Opener {
        SecretBytes unwrap(byte[] wrapped, String context);
    }
}
