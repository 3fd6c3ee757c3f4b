package org.veilsearch.protocol.internal;

/** An id whose type says what it names, so that two kinds cannot be swapped. */
public interface Id {
    /** The id as messages and the catalog hold it: 32 lower-case hex digits. */
    String hex();
}
