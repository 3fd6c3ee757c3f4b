package org.veilsearch.core;

/** The bytes are intact, but belong to another key or passphrase. */
public final class WrongKeyException extends VeilsearchException {
    /** With a message that names the cause and the way out. */
    public WrongKeyException(String message) {
        super(message);
    }
}
