package org.veilsearch.sdk;

/** A collection in the service's list. Later releases may add methods. */
public interface CollectionInfo {
    /** The name under which to open it. */
    String name();

    /** The scheme's name, which a later release may have introduced. */
    String scheme();

    /** How many the service says that it has. */
    long documents();
}
