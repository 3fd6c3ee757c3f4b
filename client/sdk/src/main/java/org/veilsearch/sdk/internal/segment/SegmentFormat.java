package org.veilsearch.sdk.internal.segment;

import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.StoredDocument;

/**
 * The seam between the life of segments and their term index. Above it are the document table, the manifest, filling,
 * merging, verifying and reindexing. Below it are analysis, writing, searching and completing. An instance serves one
 * collection, and is thread-safe.
 */
public interface SegmentFormat {
    /** When a segment is full. */
    Capacity capacity();

    Builder newBuilder();

    SearchResult search(View view, Query query, SearchOptions options);

    Vocabulary vocabulary(View view);

    /** Whether the segment is of a format that a writer should replace. Searching it must work all the same. */
    default boolean isOutdated(Segment segment) {
        return false;
    }

    /** A document's text and stored fields, if this format keeps them. It finds the document only once it is ready to. */
    default Optional<StoredDocument> read(View view, Supplier<View.Place> find) {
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
