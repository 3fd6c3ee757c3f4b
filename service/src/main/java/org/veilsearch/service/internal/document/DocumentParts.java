package org.veilsearch.service.internal.document;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.RankedRound;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.web.HeapBudget;

/** Reads the parts of documents out of their packs, and checks them against what was received. */
@Component
public record DocumentParts(DocumentTable documents, Blobs blobs) {
    private static final int READ_AT_ONCE = 16;
    private static final long BYTES_AT_ONCE = 1 << 20;
    private static final Logger LOG = LoggerFactory.getLogger(DocumentParts.class);

    /** Waits for a remote store. Its threads start when they are needed, and end when they are idle. */
    private static final ForkJoinPool READERS = new ForkJoinPool(4 * READ_AT_ONCE);

    /** The keys and records in those of the slots that still have a document. */
    public List<RankedRound.Found> records(StoredCollection collection, List<Integer> slots) {
        return inParallel(
                documents.inSlots(collection, slots),
                row -> new RankedRound.Found(row.slot(), row.id().hex(), read(row, false)));
    }

    /** The indexes in those of the slots that still have a document. */
    public Map<Integer, byte[]> indexes(StoredCollection collection, List<Integer> slots) {
        return inParallel(documents.inSlots(collection, slots), row -> Map.entry(row.slot(), index(row))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Reads documents in order. From a remote store it reads several small ones at once, since each waits for the network. */
    void readEach(
            List<DocumentId> ids,
            Map<DocumentId, DocumentTable.Row> rows,
            boolean withText,
            HeapBudget.Account heap,
            Receiver receiver)
            throws IOException {
        int most = blobs.areRemote() ? READ_AT_ONCE : 1;
        for (int from = 0, to = 0; from < ids.size(); from = to) {
            long bytes = 0;
            while (to < ids.size() && to - from < most && bytes < BYTES_AT_ONCE) {
                DocumentTable.Row row = rows.get(ids.get(to++));
                bytes += row == null ? 0 : row.placement().replySize(withText);
            }
            heap.hold(bytes);
            List<DocumentId> some = ids.subList(from, to);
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

    private <T, R> List<R> inParallel(List<T> items, Function<T, R> read) {
        if (!blobs.areRemote() || items.size() < 2) {
            return items.stream().map(read).toList();
        }
        List<ForkJoinTask<R>> reads = items.stream()
                .map(item -> READERS.submit(() -> read.apply(item)))
                .toList();
        return reads.stream().map(ForkJoinTask::join).toList();
    }

    /** A store that does not answer, or that refuses, says nothing about a document. */
    private static void logIfDamage(DocumentTable.Row row, Exception failure) {
        if (failure instanceof ServiceException known && known.code() != ErrorCode.DAMAGED_OBJECT) {
            throw known;
        }
        LOG.error("Document {} cannot be read: {}", row.id(), failure.getMessage());
    }

    interface Receiver {
        void accept(DocumentId id, DocumentReply reply) throws IOException;
    }

    /** One damaged document does not keep the others from being read. */
    DocumentReply read(DocumentTable.Row row, boolean withText) {
        Placement place = row.placement();

        try (Blobs.Range parts = blobs.open(row.pack(), place.position(), place.replySize(withText))) {
            byte[] record = parts.next(place.recordSize());
            byte[] text = parts.next(withText ? place.textSize() : 0);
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
