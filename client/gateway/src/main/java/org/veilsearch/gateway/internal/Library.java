package org.veilsearch.gateway.internal;

import java.util.List;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;

/** The collections that a gateway serves. */
public interface Library {
    List<Entry> list();

    DocumentCollection open(String name);

    DocumentCollection create(String name, CollectionOptions options);

    /** A shared one is someone else's, and can only be read. */
    record Entry(String name, String scheme, long documents, boolean shared) {}
}
