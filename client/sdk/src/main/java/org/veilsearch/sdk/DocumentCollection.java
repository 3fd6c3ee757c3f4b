package org.veilsearch.sdk;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collection;

/**
 * An open collection, as its owner has it. Thread-safe, and any number of clients may write at once. Every failure is
 * a {@link org.veilsearch.core.VeilsearchException}. Later releases may add methods.
 */
public interface DocumentCollection {
    String name();

    Scheme scheme();

    /** Stores one document durably, and returns its id. */
    String add(Document document);

    /**
     * Stores documents in bounded memory. One that cannot be stored is reported, and does not stop the others. If this
     * is interrupted, a repeat skips what was stored, provided that the documents have sources.
     */
    AddReport addAll(Iterable<Document> documents, AddOptions options);

    default AddReport addAll(Iterable<Document> documents) {
        return addAll(documents, AddOptions.defaults());
    }

    /**
     * Finds one page of hits.
     *
     * @throws QuerySyntaxException if the query cannot be read
     * @throws UnsupportedQueryException if this collection cannot answer it
     */
    SearchResult search(String query, SearchOptions options);

    default SearchResult search(String query) {
        return search(query, SearchOptions.defaults());
    }

    /** All the documents, newest first. */
    SearchResult list();

    /** The document with this id, or else the only one with this name. */
    DocumentInfo find(String idOrName);

    /** Streams a document's original. If this fails, what was written is authentic but incomplete. */
    void get(String id, OutputStream target);

    /** Removes all these documents or none. They are gone from results at once. */
    void remove(Collection<String> ids);

    /** Takes the words of removed documents out of the index too. */
    void purge();

    /** Reads and checks everything that the collection stores. */
    Report verify();

    /** Rebuilds a full-text collection's index from its stored texts. */
    Report reindex();

    /** Writes every original below the folder, and never overwrites a file. */
    Report export(Path folder);

    /** Copies an inbox's documents into this full-text collection. Each is copied only once, and replaces nothing. */
    AddReport absorb(DocumentCollection inbox, AddOptions options);

    /** As {@link #absorb}, and then removes from the inbox the documents that are safe here. */
    AddReport absorbAndRemove(DocumentCollection inbox, AddOptions options);

    /** Invitations, tokens, grants and rotation. */
    AccessControl access();

    /** Deletes the collection and all its documents, for good. */
    void drop();
}
