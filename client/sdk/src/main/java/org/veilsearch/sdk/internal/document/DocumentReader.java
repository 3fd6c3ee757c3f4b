package org.veilsearch.sdk.internal.document;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.state.ClientMemory;
import org.veilsearch.sdk.internal.text.Analyser;

/** Fetches documents and their originals. */
public final class DocumentReader {
    private static final int PER_REQUEST = 256;
    private static final long BYTES_PER_REQUEST = 16 << 20;
    private static final int KEPT_KEY_BYTES = 1024;

    private final CollectionApi api;
    private final ReplyOpener opener;
    private final boolean owners;
    private final @Nullable Identities identities;
    private final Runnable visited;

    public DocumentReader(CollectionApi api, CollectionId collectionId, DocumentWrap.Opener keys, boolean owners) {
        this(api, new ReplyOpener(collectionId, keys), owners, null, () -> {});
    }

    private DocumentReader(
            CollectionApi api, ReplyOpener opener, boolean owners, @Nullable Identities identities, Runnable visited) {
        this.api = api;
        this.opener = opener;
        this.owners = owners;
        this.identities = identities;
        this.visited = visited;
    }

    /** The same reader, whose visits tell the listener. Work that is done again does not count beyond the total. */
    public DocumentReader telling(ProgressListener listener, long total) {
        AtomicLong done = new AtomicLong();
        return new DocumentReader(api, opener, owners, identities, () -> {
            long count = done.incrementAndGet();
            listener.progress(total < 0 ? count : Math.min(count, total), total);
        });
    }

    /** The same reader, for a collection that only its owner adds to. It checks originals whose records have no plain hash by their keyed one. */
    public DocumentReader knowing(Identities given) {
        return new DocumentReader(api, opener, owners, given, visited);
    }

    /**
     * The same reader, which keeps the keys that it unwraps. That is most of the work of reading a hit, and snippets, further
     * pages and narrower searches read the same hits again.
     *
     * @param terms those that this reader's keys prove
     */
    public DocumentReader rememberingKeys(ClientMemory memory, Set<String> terms) {
        // A wrap vouches for its record, so a key is known only for the very same bytes.
        DocumentWrap.Opener remembering = (wrapped, context, sealedRecord) -> memory.keep(
                List.of(DocumentWrap.Opened.class, terms, context, digestOf(wrapped), digestOf(sealedRecord)),
                KEPT_KEY_BYTES,
                () -> opener.keys().open(wrapped, context, sealedRecord));
        return new DocumentReader(
                api, new ReplyOpener(opener.collectionId(), remembering), owners, identities, visited);
    }

    public boolean isOwners() {
        return owners;
    }

    public OpenDocument read(DocumentId id) {
        return fetch(List.of(id), false).next().require();
    }

    /** Each document's fate. They are asked for in the order of their ids, which says nothing of ranks or dates. */
    public Iterator<Fetched> fetch(Collection<DocumentId> ids, boolean withText) {
        return fetchPinned(ids.stream().map(Pin::loose).toList(), withText);
    }

    /** As {@link #fetch}. A document that is not as its pin says is unreadable. */
    public Iterator<Fetched> fetchPinned(Collection<Pin> pins, boolean withText) {
        return fetchInOrder(
                pins.stream()
                        .sorted(Comparator.comparing(pin -> pin.id().hex()))
                        .toList(),
                withText);
    }

    /** They are fetched a batch at a time, and opened on all cores. */
    public Iterator<Fetched> fetchInOrder(List<Pin> sorted, boolean withText) {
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
                    List<Fetched> some =
                            fetchSome(sorted.subList(asked, Math.min(sorted.size(), asked + PER_REQUEST)), withText);
                    asked += some.size();
                    batch = some.iterator();
                }
                return batch.next();
            }
        };
    }

    /** Gives each document to the visitor, and reports those for which it fails or that do not open. */
    public Tally visit(Collection<Pin> pins, boolean withText, Consumer<OpenDocument> visitor) {
        Tally tally = new Tally();
        fetchPinned(pins, withText).forEachRemaining(fetched -> {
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
        long size = document.summary().size();
        Seals seals = document.binding().seals();
        InputStream sealed = api.openOriginal(document.summary().documentId());
        return document.envelope()
                .openOriginal(
                        size,
                        digest -> isDigestOf(document.record(), digest),
                        seals == null ? sealed : document.envelope().checkedFirst(sealed, size, seals));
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
        return opener.open(Pin.loose(id), reply, reply, withText);
    }

    /** Asks for the documents and their revisions at once, and opens as many as the answer has. */
    private List<Fetched> fetchSome(List<Pin> wanted, boolean withText) {
        List<DocumentId> rows = new ArrayList<>();
        List<Integer> starts = new ArrayList<>();
        for (Pin pin : wanted) {
            starts.add(rows.size());
            rows.addAll(pin.revision() == null ? List.of(pin.id()) : List.of(pin.id(), pin.revision()));
        }
        starts.add(rows.size());
        List<DocumentReply> replies = new ArrayList<>(api.readDocuments(rows, withText, BYTES_PER_REQUEST));
        if (!starts.contains(replies.size())) {
            replies.addAll(api.readDocuments(List.of(rows.get(replies.size())), withText, BYTES_PER_REQUEST));
        }
        return IntStream.range(0, starts.indexOf(replies.size()))
                .parallel()
                .mapToObj(i -> opener.open(
                        wanted.get(i), replies.get(starts.get(i)), replies.get(starts.get(i + 1) - 1), withText))
                .toList();
    }

    private static ByteBuffer digestOf(byte[] bytes) {
        return ByteBuffer.wrap(Primitives.sha256().digest(bytes));
    }

    private boolean isDigestOf(DocumentRecord record, byte[] digest) {
        if (!record.originalHash().isEmpty()) {
            return record.originalHash().equals(Pin.shortened(digest));
        }
        return identities == null
                || record.summary().isKnownByContent()
                || identities
                        .ofOriginal(digest)
                        .equals(record.summary().fingerprint().original());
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
