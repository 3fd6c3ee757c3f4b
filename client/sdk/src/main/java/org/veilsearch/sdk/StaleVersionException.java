package org.veilsearch.sdk;

import org.veilsearch.core.VeilsearchException;

/** An update named a version that the document does not have, so nothing was changed. */
public final class StaleVersionException extends VeilsearchException {
    private final long currentVersion;

    /** Only the SDK throws it. */
    public StaleVersionException(String id, long expectedVersion, long currentVersion) {
        super(
                "Document %s has version %s and not %s, so nothing was changed; read it again, and repeat the change if it still applies"
                        .formatted(id, currentVersion, expectedVersion));
        this.currentVersion = currentVersion;
    }

    /** The version that the document had. */
    public long currentVersion() {
        return currentVersion;
    }
}
