package org.veilsearch.service.internal.document;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.RankedRound;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.web.HeapBudget;

/** Reads the parts of documents out of their packs, and checks them against what was received. */
@Component
public final class DocumentParts implements AutoCloseable {
    private static final int READ_AT_ONCE = 16;
    private static final long BYTES_AT_ONCE = 1 << 20;
    private static final Logger LOG = LoggerFactory.getLogger(DocumentParts.class);

    private final DocumentTable documents;
    private final Blobs blobs;
    private final ExecutorService readers = Executors.newFixedThreadPool(4 * READ_AT_ONCE);

    DocumentParts(DocumentTable documents, Blobs blobs) {
        this.documents = documents;
        this.blobs = blobs;
    }

    /** The keys and records in those of the slots that still have a document. */
    public List<RankedRound.Found> records(StoredCollection collection, List<Integer> slots) {
        return inParallel(
                documents.inSlots(collection, slots),
                row -> new RankedRound.Found(row.slot(), row.id(), read(row, false)));
    }

    /** The indexes in those of the slots that still have a document. */
    public Map<Integer, byte[]> indexes(StoredCollection collection, List<Integer> slots) {
        return inParallel(documents.inSlots(collection, slots), row -> Map.entry(row.slot(), index(row))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** In order. From a remote store it reads several small ones at once, since each waits for the network. */
    void readEach(List<String> ids, Map<String, DocumentTable.Row> rows, boolean withText, Receiver receiver)
            throws IOException {
        for (int from = 0, to = 0; from < ids.size(); from = to) {
            long bytes = 0;
            for (;
                    to < ids.size()
                            && (to == from || (blobs.areRemote() && to - from < READ_AT_ONCE && bytes < BYTES_AT_ONCE));
                    to++) {
                DocumentTable.Row row = rows.get(ids.get(to));
                bytes += row == null
                        ? 0
                        : row.placement().recordSize()
                                + (withText ? (long) row.placement().textSize() : 0);
            }
            HeapBudget.current().hold(bytes);
            List<String> some = ids.subList(from, to);
            List<DocumentReply> replies = inParallel(
                    some,
                    id -> rows.containsKey(id)
                            ? read(requireNonNull(rows.get(id)), withText)
                            : DocumentReply.without(DocumentReply.State.MISSING));
            for (int i = 0; i < some.size(); i++) {
                receiver.accept(some.get(i), replies.get(i));
            }
        }
    }

    @Override
    public void close() {
        readers.shutdownNow();
    }

    private <T, R> List<R> inParallel(List<T> items, Function<T, R> read) {
        if (!blobs.areRemote() || items.size() < 2) {
            return items.stream().map(read).toList();
        }
        try {
            return items.stream()
                    .map(item -> CompletableFuture.supplyAsync(() -> read.apply(item), readers))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    /** A store that does not answer says nothing about a document. */
    private static void logIfDamage(DocumentTable.Row row, Exception failure) {
        if (failure instanceof ServiceException known && known.code() == ErrorCode.UNAVAILABLE) {
            throw known;
        }
        LOG.error("Document {} cannot be read: {}", row.id(), failure.getMessage());
    }

    interface Receiver {
        void accept(String id, DocumentReply reply) throws IOException;
    }

    /** One damaged document does not keep the others from being read. */
    DocumentReply read(DocumentTable.Row row, boolean withText) {
        Placement place = row.placement();
        int textSize = withText ? place.textSize() : 0;
        try (Blobs.Range parts = blobs.open(row.pack(), place.position(), (long) place.recordSize() + textSize)) {
            byte[] record = parts.next(place.recordSize());
            byte[] text = parts.next(textSize);
            if (Placement.checksum(row.wrappedKey(), record) == place.recordChecksum()
                    && (!withText || Placement.checksum(text) == place.textChecksum())) {
                return new DocumentReply(
                        DocumentReply.State.INTACT,
                        row.arrivedAt(),
                        row.invitation(),
                        row.indexHash(),
                        row.wrappedKey(),
                        record,
                        text);
            }
            LOG.error("Document {} in blob {} has a wrong checksum", row.id(), row.pack());
        } catch (ServiceException | IOException e) {
            logIfDamage(row, e);
        }
        return DocumentReply.without(DocumentReply.State.DAMAGED);
    }

    private byte[] index(DocumentTable.Row row) {
        Placement place = row.placement();
        try (Blobs.Range part = blobs.open(row.pack(), place.indexPosition(), place.indexSize())) {
            byte[] index = part.next(place.indexSize());
            if (Placement.checksum(index) == place.indexChecksum()) {
                return index;
            }
        } catch (ServiceException | IOException e) {
            logIfDamage(row, e);
        }
        throw new ServiceException(
                ErrorCode.DAMAGED_OBJECT,
                "The index of document " + row.id() + " is damaged; restore it from a backup, or remove it by its id");
    }
}
