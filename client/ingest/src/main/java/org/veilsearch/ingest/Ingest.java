package org.veilsearch.ingest;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Document;

/**
 * The documents in some files, folders and mailboxes, in the order of their paths. Each is read when the iterator
 * reaches it. A file whose text cannot be read is still a document, whose {@link Document#textProblem} says why.
 */
public final class Ingest implements Iterable<Document> {
    private final List<Input> inputs;
    private final Listener listener;

    private Ingest(List<Input> inputs, Listener listener) {
        this.inputs = inputs;
        this.listener = listener;
    }

    /**
     * Lists the files at and below the paths, without reading them.
     *
     * @throws VeilsearchException if one of the paths is missing or unreadable
     */
    public static Ingest of(List<Path> paths, Listener listener) {
        return new Ingest(FolderWalk.list(paths), listener);
    }

    /**
     * The documents in named bytes that are no files, such as uploads: one each, or every mail of a mailbox. They have no source, and their
     * bytes count as 0 in {@link #totalBytes}.
     */
    public static Ingest ofBytes(List<Map.Entry<String, Document.Original>> named, Listener listener) {
        return new Ingest(
                named.stream()
                        .map(each -> new Input(each.getKey(), null, each.getValue(), 0, null))
                        .toList(),
                listener);
    }

    /** The files' size on disk. One whole iteration reports exactly this many bytes to the listener. */
    public long totalBytes() {
        return inputs.stream().mapToLong(Input::sizeBytes).sum();
    }

    /** Reads the files from the start. The iterator is for one thread, which also calls the listener. */
    @Override
    public Iterator<Document> iterator() {
        return new DocumentIterator(inputs.iterator(), listener);
    }

    /** Hears of an iteration's progress. */
    public interface Listener {
        /** So many more of the {@link #totalBytes} are done. */
        default void bytesRead(long moreBytes) {}

        /** An input gives no document, for a reason such as "it is a link to nothing". */
        void skipped(String name, String reason);
    }
}
