package org.veilsearch.sdk;

/** Whether a field comes back with its document, and whether it finds it. The service can read none. */
public enum FieldUse {
    /** Both, which is the default. */
    STORED_AND_SEARCHABLE,
    /** Hits and {@link DocumentCollection#read} return it, and no search finds it. */
    STORED_ONLY,
    /** Searches find it, and hits and {@link DocumentCollection#read} leave it out. It is still kept, sealed, to rebuild the index from. */
    SEARCHABLE_ONLY
}
