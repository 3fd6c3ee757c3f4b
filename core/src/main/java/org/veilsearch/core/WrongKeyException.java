package org.veilsearch.core;

/** The bytes are intact, but belong to another key or passphrase. */
public final class WrongKeyException extends VeilsearchException {
    public WrongKeyException(String message) {
        super(message);
    }
}
