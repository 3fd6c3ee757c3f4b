package org.veilsearch.core;

/** Stored or received bytes are not what was written: cut short, altered, or of another kind. */
public final class DamagedDataException extends VeilsearchException {
    public DamagedDataException(String message) {
        super(message);
    }
}
