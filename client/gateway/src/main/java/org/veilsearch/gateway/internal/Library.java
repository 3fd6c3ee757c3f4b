package org.veilsearch.gateway.internal;

import java.util.List;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;

/** The collections that a gateway serves. */
public interface Library {
    List<Entry> list();

    DocumentCollection open(String name);

    DocumentCollection create(String name, CollectionOptions options);

    /** A collection in the list. A shared one belongs to someone else, and can only be read. */
    record Entry(String name, String scheme, long documents, boolean shared) {}
}
