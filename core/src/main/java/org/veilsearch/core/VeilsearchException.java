package org.veilsearch.core;

import org.jspecify.annotations.Nullable;

/** A failure whose message names the cause and the way out, in one line that can be shown to a user. */
public class VeilsearchException extends RuntimeException {
    /** With a message that names the cause and the way out. */
    public VeilsearchException(String message) {
        super(message);
    }

    /** With a message that names the cause and the way out. */
    public VeilsearchException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
