package org.veilsearch.gateway.internal;

import java.util.List;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Veilsearch;

/** The collections that a gateway serves. */
public interface Library {
    List<Entry> list();

    /** What the name stands for now, such as the grant that was last accepted under it. */
    Location locate(String name);

    default DocumentCollection open(String name) {
        return locate(name).open();
    }

    /** Fails unless the user's own service answers. */
    void ping();

    DocumentCollection create(String name, CollectionOptions options);

    /** A collection in the list. A shared one belongs to someone else, and can only be read. */
    record Entry(String name, String scheme, long documents, boolean shared) {}

    /** The client that reaches a collection, and the name that it has there. */
    record Location(Veilsearch client, String name) {
        DocumentCollection open() {
            return client.open(name);
        }
    }
}
