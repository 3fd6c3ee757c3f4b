package org.veilsearch.sdk;

import org.veilsearch.core.VeilsearchException;

/** A query that cannot be understood. The message gives the place and the way out. */
public final class QuerySyntaxException extends VeilsearchException {
    private final int position;

    /** The message names the cause and the way out. */
    public QuerySyntaxException(String message, int position) {
        super(message);
        this.position = position;
    }

    /** The index in the query string, from 0, at which the fault starts. */
    public int position() {
        return position;
    }
}
