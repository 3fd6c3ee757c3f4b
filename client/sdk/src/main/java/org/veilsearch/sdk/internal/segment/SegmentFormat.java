package org.veilsearch.sdk.internal.segment;

import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.internal.language.Language;

/**
 * The seam between the life of segments and their term index. Above it are the document table, the manifest, filling,
 * merging, verifying and reindexing. Below it are analysis, writing, searching and completing. An instance serves one
 * collection, and is thread-safe.
 */
public interface SegmentFormat {
    /** When a segment is full. */
    Capacity capacity();

    Builder newBuilder();

    /**
     * What builds segments that have only a table, if this format can search such. Each client indexes their texts for
     * itself until they are merged, so an update need not send a long text's index again.
     */
    default Optional<Supplier<Builder>> newDeferredBuilder() {
        return Optional.empty();
    }

    SearchResult search(View view, Query query, SearchOptions options);

    Vocabulary vocabulary(View view);

    /** The language whose inflections free text follows. */
    default Language language() {
        return Language.ENGLISH;
    }

    /** The commonest values of a field that start so. */
    List<String> completeValue(View view, String field, String start, int limit);

    /** Whether a merge must index the segment's texts, since it has no index of this format. */
    default boolean lacksIndex(Segment segment) {
        return false;
    }

    /** Whether the segment is of a format that a writer should replace. Searching it must work all the same. */
    default boolean isOutdated(Segment segment) {
        return false;
    }

    /** What gives a document's text, if this format keeps the texts. */
    default Optional<Function<View.Place, String>> texts(View view) {
        return Optional.empty();
    }

    /** What says whether the segment's index has a document, under a number, as it would be indexed now. */
    BiPredicate<Integer, IndexedDocument> checker(View view, Segment segment);

    /** A segment is full at this {@link Segment#weight}, or with so many documents. */
    record Capacity(long weight, int documents) {}

    /** The term index of one segment in the making, for one thread at a time. */
    interface Builder extends AutoCloseable {
        /** Adds the document, unless that might take the segment over its weight. An empty segment takes any. */
        boolean tryAdd(IndexedDocument document);

        /** Adds the documents of another segment that are not removed, in the order of their numbers. */
        void addLive(View view, Segment segment);

        /** Stores the index's objects. */
        Built finish(SegmentUpload upload);

        @Override
        default void close() {}
    }

    /**
     * What the manifest and the table must know of a finished index.
     *
     * @param numbers each document's number, in the order in which they were added
     */
    record Built(String format, List<StoredObject> objects, SecretBytes formatKey, long weight, int[] numbers) {}
}
