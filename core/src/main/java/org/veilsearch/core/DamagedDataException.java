package org.veilsearch.core;

/** Stored or received bytes are not what was written: cut short, altered, or of another kind. */
public final class DamagedDataException extends VeilsearchException {
    /** With a message that names the cause and the way out. */
    public DamagedDataException(String message) {
        super(message);
    }
}
