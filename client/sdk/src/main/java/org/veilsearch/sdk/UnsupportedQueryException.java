package org.veilsearch.sdk;

import org.veilsearch.core.VeilsearchException;

/** The query is well formed, but this collection cannot answer it. The message says what can. */
public final class UnsupportedQueryException extends VeilsearchException {
    /** The message names the cause and the way out. */
    public UnsupportedQueryException(String message) {
        super(message);
    }
}
