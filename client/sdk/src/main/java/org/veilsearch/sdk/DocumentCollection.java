package org.veilsearch.sdk;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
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

    /** The commonest values of a {@code compact} collection's field that start so, in any case. It tells the service nothing. */
    List<String> completeValue(String field, String start, int limit);

    /** One page of all the documents, without snippets. They come newest first unless the options say otherwise. */
    SearchResult list(SearchOptions page);

    /** All the documents, newest first. */
    default SearchResult list() {
        return list(SearchOptions.defaults().withLimit(0));
    }

    /** A document's text and stored fields. In {@code compact} they come from the client's copy, so the service does not learn which. */
    default StoredDocument read(String id) {
        return readAll(Collections.singletonList(id)).get(0);
    }

    /** Reads all these documents, in this order, in as few requests as one takes. */
    List<StoredDocument> readAll(List<String> ids);

    /**
     * The places in a whole text that a snippet would highlight, in order and not overlapping: up to 10,000 for each word of
     * the query. It makes no request.
     */
    List<Snippet.Span> highlight(Query query, String text);

    /**
     * Changes a document of a full-text collection durably, and returns it as it now is. Its id, original, text and keywords
     * stay, and so does its version if nothing changes.
     *
     * @throws StaleVersionException if the update expects another version
     */
    default DocumentInfo update(String id, DocumentUpdate update) {
        return updateAll(Collections.singletonList(id), update).get(0);
    }

    /** Makes the same {@linkplain #update update} to all these documents or none. */
    List<DocumentInfo> updateAll(Collection<String> ids, DocumentUpdate update);

    /** The document with this id, or else the only one with this name. */
    DocumentInfo find(String idOrName);

    /** The owner's document that has this {@linkplain Document.Builder#source source}. */
    Optional<DocumentInfo> findBySource(String source);

    /** The id for each of these, as {@link #find} has it, in a few requests. An earlier version's id stands for itself. */
    List<String> idsOf(List<String> idsOrNames);

    /** Streams the original of a document or an earlier version. If this fails, discard what was written. */
    void get(String id, OutputStream target);

    /** Removes all these documents and earlier versions, or none. They are gone from results at once. */
    void remove(Collection<String> ids);

    /** The documents that were replaced or whose sources vanished, latest first. A recipient sees none. */
    List<EarlierVersion> versions();

    /** The earlier version with this id. */
    Optional<EarlierVersion> findVersion(String id);

    /** How many {@link #versions} there are and what they take, without reading them. */
    VersionUsage versionUsage();

    /** Removes all earlier versions for good, and returns their number. */
    long purgeVersions();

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

    /**
     * Reads each original of a full-text collection again, and gives its document the new text and any fields that it lacks.
     * A reading that fails or finds nothing changes no text, and a text that an application gave is kept beside the new one.
     */
    Report readOriginalsAgain(OriginalReader reader, ProgressListener listener);

    /** Writes every original below the folder, and never overwrites a file. */
    Report export(Path folder, ProgressListener listener);

    /** See {@link #export(Path, ProgressListener)}. */
    default Report export(Path folder) {
        return export(folder, ProgressListener.NONE);
    }

    /** Writes the originals of all hits below the folder, with a {@code manifest.csv} that lists them. It never overwrites a file. */
    Report export(Query query, Path folder, ProgressListener listener);

    /** See {@link #export(Query, Path, ProgressListener)}. */
    default Report export(Query query, Path folder) {
        return export(query, folder, ProgressListener.NONE);
    }

    /**
     * Streams the originals of these documents as a ZIP archive, with a {@code manifest.csv} that lists them. If this fails,
     * discard what was written. The stream stays open.
     */
    void exportAsZip(List<String> ids, OutputStream target);

    /**
     * Copies an inbox's documents into this full-text collection. Each is copied only once, and replaces nothing. Of the
     * options, it takes the listener, the fields and the dry run.
     */
    AddReport absorb(DocumentCollection inbox, AddOptions options);

    /** As {@link #absorb}, and then removes from the inbox the documents that are safe here. */
    AddReport absorbAndRemove(DocumentCollection inbox, AddOptions options);

    /** Invitations, tokens, grants and rotation. */
    AccessControl access();

    /** Deletes the collection and all its documents, for good. */
    void drop();
}
