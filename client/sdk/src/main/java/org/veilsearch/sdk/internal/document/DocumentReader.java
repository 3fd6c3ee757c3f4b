package org.veilsearch.sdk.internal.document;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.KeyWrap;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.text.Analyser;

/** Fetches and opens documents.  */
public final class DocumentReader {
    private static final int PER_REQUEST = 256;
    private static final long BYTES_PER_REQUEST = 16 << 20;

    private final CollectionApi api;
    private final CollectionId collectionId;
    private final KeyWrap.Opener keys;
    private final boolean owners;
    private final Runnable visited;

    public DocumentReader(CollectionApi api, CollectionId collectionId, KeyWrap.Opener keys, boolean owners) {
        this(api, collectionId, keys, owners, () -> {});
    }

    private DocumentReader(
            CollectionApi api, CollectionId collectionId, KeyWrap.Opener keys, boolean owners, Runnable visited) {
        this.api = api;
        this.collectionId = collectionId;
        this.keys = keys;
        this.owners = owners;
        this.visited = visited;
    }

    /** The same reader, whose visits tell the listener. Work that is done again does not count beyond the total. */
    public DocumentReader telling(ProgressListener listener, long total) {
        AtomicLong done = new AtomicLong();
        return new DocumentReader(api, collectionId, keys, owners, () -> {
            long count = done.incrementAndGet();
            listener.progress(total < 0 ? count : Math.min(count, total), total);
        });
    }

    public boolean isOwners() {
        return owners;
    }

    public OpenDocument read(DocumentId id) {
        return fetch(List.of(id), false).next().require();
    }

    /** Each document's fate. They are asked for in the order of their ids, which says nothing of ranks or dates. */
    public Iterator<Fetched> fetch(Collection<DocumentId> ids, boolean withText) {
        return fetchInOrder(
                ids.stream().sorted(Comparator.comparing(DocumentId::hex)).toList(), withText);
    }

    /** They are fetched a batch at a time, and opened on all cores. */
    public Iterator<Fetched> fetchInOrder(List<DocumentId> sorted, boolean withText) {
        return new Iterator<>() {
            private Iterator<Fetched> batch = Collections.emptyIterator();
            private int asked;

            @Override
            public boolean hasNext() {
                return batch.hasNext() || asked < sorted.size();
            }

            @Override
            public Fetched next() {
                if (!batch.hasNext() && asked < sorted.size()) {
                    List<DocumentId> wanted = sorted.subList(asked, Math.min(sorted.size(), asked + PER_REQUEST));
                    List<DocumentReply> replies = api.readDocuments(wanted, withText, BYTES_PER_REQUEST);
                    asked += replies.size();
                    batch = IntStream.range(0, replies.size())
                            .parallel()
                            .mapToObj(i -> open(wanted.get(i), replies.get(i), withText))
                            .toList()
                            .iterator();
                }
                return batch.next();
            }
        };
    }

    /** Gives each document to the visitor, and reports those for which it fails or that do not open. */
    public Tally visit(Collection<DocumentId> ids, boolean withText, Consumer<OpenDocument> visitor) {
        Tally tally = new Tally();
        fetch(ids, withText).forEachRemaining(fetched -> {
            try {
                visitor.accept(fetched.require());
                tally.count();
            } catch (DamagedDataException | NewerFormatException e) {
                tally.report(fetched.label(), e);
            } catch (ServiceException e) {
                if (!CollectionApi.isRefusal(e, ErrorCode.UNKNOWN_OBJECT)) {
                    throw e;
                }
                tally.report(fetched.label(), e);
            }
            visited.run();
        });
        return tally;
    }

    /** Snippets for those of the documents that the filter lets through. */
    public Map<DocumentId, Snippet> snippets(
            List<DocumentId> ids,
            Condition query,
            Analyser analyser,
            Function<Fetched, Optional<OpenDocument>> filter) {
        Map<DocumentId, Snippet> snippets = new HashMap<>();
        fetch(ids, true)
                .forEachRemaining(fetched -> filter.apply(fetched)
                        .ifPresent(document -> snippets.put(
                                fetched.id, document.plainText(analyser).snippet(query))));
        return snippets;
    }

    /** Streams the original from the service. Reading it fails only with a {@link VeilsearchException}. */
    public InputStream openOriginal(OpenDocument document) throws IOException {
        return document.envelope()
                .openOriginal(
                        document.summary().size(),
                        api.openOriginal(document.summary().documentId()));
    }

    /** Any {@link IOException} is the target's. */
    public void copyOriginal(OpenDocument document, OutputStream target) throws IOException {
        try (InputStream original = openOriginal(document)) {
            original.transferTo(target);
        }
    }

    /** Reads the original to its end, and keeps nothing. */
    public void checkOriginal(OpenDocument document) {
        try {
            copyOriginal(document, OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Fetched open(DocumentId id, DocumentReply reply, boolean withText) {
        if (reply.state() == DocumentReply.State.MISSING) {
            return new Fetched(
                    id,
                    reply.indexHash(),
                    Fate.MISSING,
                    null,
                    new ServiceException(
                            ErrorCode.UNKNOWN_OBJECT.wireName(),
                            "The service has no document " + id
                                    + "; it was just removed, or must be restored from a backup",
                            null));
        } else if (reply.state() == DocumentReply.State.DAMAGED) {
            return new Fetched(
                    id,
                    reply.indexHash(),
                    Fate.DAMAGED,
                    null,
                    new DamagedDataException("The service's copy of document " + id
                            + " is damaged; restore it from a backup, or remove it by its id and add it again"));
        }
        try {
            Envelope envelope = Envelope.unwrap(collectionId, id, reply.wrappedKey(), keys);
            OpenDocument document = new OpenDocument(
                    envelope,
                    envelope.openRecord(id, reply.record()),
                    withText ? envelope.openText(reply.text()) : "",
                    new Summary.Stamp(Instant.ofEpochMilli(reply.arrivedAt()), reply.invitation()));
            return new Fetched(id, reply.indexHash(), Fate.OPENED, document, null);
        } catch (DamagedDataException | NewerFormatException e) {
            return new Fetched(id, reply.indexHash(), Fate.UNREADABLE, null, e);
        }
    }

    public enum Fate {
        OPENED,
        MISSING,

        /** The service knows that it is not what it received. */
        DAMAGED,

        /** The service says that it came so, and it does not open. */
        UNREADABLE
    }

    /** It has a document or a failure. The hash is that of a ranked inbox's index, as the service has it. */
    public record Fetched(
            DocumentId id,
            byte[] indexHash,
            Fate fate,
            @Nullable OpenDocument document,
            @Nullable VeilsearchException failure) {
        public OpenDocument require() {
            if (document == null) {
                throw requireNonNull(failure);
            }
            return document;
        }

        public String label() {
            return document == null ? id.hex() : id + " (" + document.summary().name() + ")";
        }
    }
}
