package org.veilsearch.sdk;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.veilsearch.core.VeilsearchException;

/**
 * An open collection. Thread-safe, and any number of clients may write at once. Every failure is a
 * {@link VeilsearchException}. A grant's recipient can call only what reads. Later releases may add methods.
 */
public interface DocumentCollection {
    /** Its name on the service. */
    String name();

    /** How it is indexed. */
    Scheme scheme();

    /** Stores one document durably, and returns its id. */
    String add(Document document);

    /**
     * Stores documents in bounded memory. One that cannot be stored is reported, and does not stop the others. If this
     * is interrupted, a repeat skips what was stored, provided that the documents have sources.
     */
    AddReport addAll(Iterable<Document> documents, AddOptions options);

    /** See {@link #addAll(Iterable, AddOptions)}. */
    default AddReport addAll(Iterable<Document> documents) {
        return addAll(documents, AddOptions.defaults());
    }

    /**
     * Finds one page of hits.
     *
     * @throws QuerySyntaxException if the query cannot be read
     * @throws UnsupportedQueryException if this collection cannot answer it
     */
    SearchResult search(Query query, SearchOptions options);

    /** The first ten hits, with snippets. */
    default SearchResult search(Query query) {
        return search(query, SearchOptions.defaults());
    }

    /** Searches in the query language. For text that must not be read as syntax, build a {@link Query}. */
    default SearchResult search(String query, SearchOptions options) {
        return search(Query.parse(query), options);
    }

    /** The first ten hits of a query in the query language, with snippets. */
    default SearchResult search(String query) {
        return search(Query.parse(query));
    }

    /**
     * The commonest indexed words that start so, in their folded form. It tells the service nothing. An inbox has none.
     */
    List<String> complete(String start, int limit);

    /** One page of all the documents, newest first and without snippets. */
    SearchResult list(SearchOptions page);

    /** All the documents, newest first. */
    default SearchResult list() {
        return list(SearchOptions.defaults().withLimit(0));
    }

    /** A document's text and stored fields. In {@code compact} they come from the client's copy, so the service does not learn which. */
    StoredDocument read(String id);

    /** The document with this id, or else the only one with this name. */
    DocumentInfo find(String idOrName);

    /** Streams a document's original. If this fails, what was written is authentic but incomplete. */
    void get(String id, OutputStream target);

    /** Removes all these documents or none. They are gone from results at once. */
    void remove(Collection<String> ids);

    /** Erases removed documents from the index now. A full-text collection's writers otherwise do that within a day. */
    void purge();

    /** Reads and checks everything that the collection stores. */
    Report verify(ProgressListener listener);

    /** See {@link #verify(ProgressListener)}. */
    default Report verify() {
        return verify(ProgressListener.NONE);
    }

    /** Rebuilds a full-text collection's index from its stored texts. */
    Report reindex(ProgressListener listener);

    /** See {@link #reindex(ProgressListener)}. */
    default Report reindex() {
        return reindex(ProgressListener.NONE);
    }

    /** Writes every original below the folder, and never overwrites a file. */
    Report export(Path folder, ProgressListener listener);

    /** See {@link #export(Path, ProgressListener)}. */
    default Report export(Path folder) {
        return export(folder, ProgressListener.NONE);
    }

    /** Copies an inbox's documents into this full-text collection. Each is copied only once, and replaces nothing. */
    AddReport absorb(DocumentCollection inbox, AddOptions options);

    /** As {@link #absorb}, and then removes from the inbox the documents that are safe here. */
    AddReport absorbAndRemove(DocumentCollection inbox, AddOptions options);

    /** Invitations, tokens, grants and rotation. */
    AccessControl access();

    /** Deletes the collection and all its documents, for good. */
    void drop();
}
