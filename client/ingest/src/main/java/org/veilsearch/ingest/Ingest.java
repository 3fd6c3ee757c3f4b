package org.veilsearch.ingest;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Document;

/**
 * The documents in some files, folders and mailboxes, in the order of their paths. Each is read when the iterator
 * reaches it. A file whose text cannot be read is still a document, whose {@link Document#textProblem} says why.
 */
public final class Ingest implements Iterable<Document> {
    private final List<Input> inputs;
    private final List<Omission> unlisted;
    private final Set<Omission> unread = ConcurrentHashMap.newKeySet();
    private final Listener listener;

    private Ingest(List<Input> inputs, List<Omission> unlisted, Listener listener) {
        this.inputs = inputs;
        this.unlisted = unlisted;
        this.listener = listener;
    }

    /**
     * Lists the files at and below the paths, without reading them. Links that lead elsewhere and Veilsearch's own
     * folders are left out.
     *
     * @throws VeilsearchException if one of the paths is missing or unreadable
     */
    public static Ingest of(List<Path> paths, Listener listener) {
        return of(paths, Selection.all(), listener);
    }

    /** As {@link #of(List, Listener)}, and leaves out what the selection says. */
    public static Ingest of(List<Path> paths, Selection selection, Listener listener) {
        FolderWalk walk = new FolderWalk(paths, selection);
        return new Ingest(walk.files(), walk.omissions(), listener);
    }

    /**
     * The documents in named bytes that are no files, such as uploads: one each, or every mail of a mailbox. They have no source, and their
     * bytes count as 0 in {@link #totalBytes}.
     */
    public static Ingest ofBytes(List<Map.Entry<String, Document.Original>> named, Listener listener) {
        return ofBytes(named, Instant.now(), listener);
    }

    /** As {@link #ofBytes(List, Listener)}, with the date of the documents that have none of their own, in place of now. */
    public static Ingest ofBytes(List<Map.Entry<String, Document.Original>> named, Instant date, Listener listener) {
        return new Ingest(
                named.stream()
                        .map(each -> new Input(each.getKey(), null, each.getValue(), 0, false, date))
                        .toList(),
                List.of(),
                listener);
    }

    /** The documents in some of the {@link #files} of a listing, so that several machines can share its work. */
    public static Ingest ofListed(List<Listed> files, Listener listener) {
        Map<Path, Boolean> maildirs = new HashMap<>();
        List<Input> inputs = new ArrayList<>();
        for (Listed file : files) {
            Path above = Maildir.isPlaceOfMail(file.path)
                    ? requireNonNull(file.path.getParent()).getParent()
                    : null;
            boolean isInMaildir = above != null && maildirs.computeIfAbsent(above, Maildir::isOne);
            inputs.add(Input.file(file.name, file.path, file.sizeBytes, isInMaildir));
        }
        return new Ingest(inputs, List.of(), listener);
    }

    /**
     * Reads a stored original again, as one document without a source. The mails within an archive are part of its text.
     *
     * @param mediaType such as {@code message/rfc822}, or empty to go by the bytes and the name
     * @param date the document's date, unless it is a mail that has its own
     */
    public static Document read(String name, String mediaType, Document.Original original, Instant date)
            throws IOException {
        // A mailbox's mail has no extension, and may lack the fields by which a mail is recognised.
        String type = mediaType.isEmpty() && name.matches("(?s).+#\\d+") ? Content.MAIL : mediaType;
        return Parse.whole(name, type, original)
                .describe(name, date)
                .original(original)
                .build();
    }

    /** The files' size on disk. One whole iteration reports exactly this many bytes to the listener. */
    public long totalBytes() {
        return inputs.stream().mapToLong(Input::sizeBytes).sum();
    }

    /** The files that an iteration reads, in its order. */
    public List<Listed> files() {
        return inputs.stream()
                .filter(input -> input.path() != null)
                .map(input -> new Listed(input.name(), requireNonNull(input.path()), input.sizeBytes()))
                .toList();
    }

    /** What is there but gives no document: all that the listing left out, and the files that have failed since. */
    public List<Omission> omissions() {
        return Stream.concat(unlisted.stream(), unread.stream()).toList();
    }

    /** Reads the files from the start. The iterator is for one thread, which also calls the listener. */
    @Override
    public Iterator<Document> iterator() {
        for (Omission omission : unlisted) {
            if (omission.cause() == Omission.Cause.UNREADABLE) {
                listener.skipped(omission.name(), omission.reason());
            } else {
                listener.leftOut(omission);
            }
        }
        return new DocumentIterator(inputs.iterator(), listener, unread::add);
    }

    /** A file that the listing found, at its real path. */
    public record Listed(String name, Path path, long sizeBytes) {
        /** The source of the file's document. Mail from a mailbox or a Maildir has none. */
        public String source() {
            return FileNames.source(path);
        }
    }

    /** Hears of an iteration's progress. */
    public interface Listener {
        /** This input is read next, which can take a while. */
        default void reading(String name) {}

        /** So many more of the {@link #totalBytes} are done. */
        default void bytesRead(long moreBytes) {}

        /** Something is left out on purpose, such as a link to elsewhere. */
        default void leftOut(Omission omission) {}

        /** An input fails to give a document, for a reason such as "it is a link that leads to no file". */
        void skipped(String name, String reason);
    }
}
