package org.veilsearch.protocol.internal;

import org.veilsearch.core.VeilsearchException;

/** A message has a value that the protocol does not allow. */
public final class InvalidMessageException extends VeilsearchException {
    public InvalidMessageException(String message) {
        super(message);
    }

    static void require(boolean condition, String problem) {
        if (!condition) {
            throw new InvalidMessageException(problem);
        }
    }
}
