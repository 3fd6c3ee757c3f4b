package org.veilsearch.sdk;

import org.veilsearch.core.VeilsearchException;

/** The collection has no document with this id or name, or none that the caller may see. */
public final class NoSuchDocumentException extends VeilsearchException {
    /** The message names the document. */
    public NoSuchDocumentException(String message) {
        super(message);
    }
}
