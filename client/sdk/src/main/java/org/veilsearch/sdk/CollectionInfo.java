package org.veilsearch.sdk;

/** A collection in the service's list. Later releases may add methods. */
public interface CollectionInfo {
    String name();

    /** The scheme's name, which a later release may have introduced. */
    String scheme();

    long documents();
}
