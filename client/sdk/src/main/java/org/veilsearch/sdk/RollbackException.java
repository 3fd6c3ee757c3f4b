package org.veilsearch.sdk;

import org.veilsearch.core.VeilsearchException;

/** The service has an older state, or another collection, than this client has seen. It was restored from a backup, or is hiding changes. */
public final class RollbackException extends VeilsearchException {
    /** The message names the cause and the way out. */
    public RollbackException(String message) {
        super(message);
    }
}
