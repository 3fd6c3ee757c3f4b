package org.veilsearch.fhe;

import org.veilsearch.core.VeilsearchException;

/** A text is not a circuit in Bristol Fashion. */
public final class MalformedCircuitException extends VeilsearchException {
    private final int line;

    MalformedCircuitException(int line, String problem) {
        super("The circuit is malformed at line " + line + ": " + problem);
        this.line = line;
    }

    /** Counted from 1, blank lines included. */
    public int line() {
        return line;
    }
}
