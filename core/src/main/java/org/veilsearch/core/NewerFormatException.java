package org.veilsearch.core;

/** The bytes were written by a later release, in a format that this one does not know. */
public final class NewerFormatException extends VeilsearchException {
    /** With a message that names the cause and the way out. */
    public NewerFormatException(String message) {
        super(message);
    }
}
