package org.veilsearch.sdk;

/** Whether a field comes back with its document, and whether it finds it. The service can read none. */
public enum FieldUse {
    /** Both, which is the default. */
    STORED_AND_SEARCHABLE,
    /** {@link DocumentCollection#read} returns it, and no search finds it. */
    STORED_ONLY,
    /** Searches find it, and {@link DocumentCollection#read} leaves it out. It is still kept, sealed, to rebuild the index from. */
    SEARCHABLE_ONLY
}
