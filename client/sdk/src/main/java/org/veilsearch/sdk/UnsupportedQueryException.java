package org.veilsearch.sdk;

import org.veilsearch.core.VeilsearchException;

/** The query is well formed, but this collection cannot answer it. The message says what can. */
public final class UnsupportedQueryException extends VeilsearchException {
    public UnsupportedQueryException(String message) {
        super(message);
    }
}
