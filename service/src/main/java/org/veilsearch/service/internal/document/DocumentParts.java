package org.veilsearch.service.internal.document;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.RankedRound;
import org.veilsearch.service.internal.ServiceException;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.StoredCollection;

/** Reads the parts of documents out of their packs, and checks them against what was received. */
@Component
public final class DocumentParts {
    private static final Logger LOG = LoggerFactory.getLogger(DocumentParts.class);

    private final DocumentTable documents;
    private final Blobs blobs;

    DocumentParts(DocumentTable documents, Blobs blobs) {
        this.documents = documents;
        this.blobs = blobs;
    }

    /** The keys and records in those of the slots that still have a document. */
    public List<RankedRound.Found> records(StoredCollection collection, List<Integer> slots) {
        return documents.inSlots(collection, slots).stream()
                .map(row -> new RankedRound.Found(row.slot(), row.id(), read(row, false)))
                .toList();
    }

    /** The indexes in those of the slots that still have a document. */
    public Map<Integer, byte[]> indexes(StoredCollection collection, List<Integer> slots) {
        return documents.inSlots(collection, slots).stream()
                .collect(Collectors.toMap(DocumentTable.Row::slot, this::index));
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
            LOG.error("Document {} cannot be read: {}", row.id(), e.getMessage());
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
            LOG.error("Document {} cannot be read: {}", row.id(), e.getMessage());
        }
        throw new ServiceException(
                ErrorCode.DAMAGED_OBJECT,
                "The index of document " + row.id() + " is damaged; restore it from a backup, or remove it by its id");
    }
}
