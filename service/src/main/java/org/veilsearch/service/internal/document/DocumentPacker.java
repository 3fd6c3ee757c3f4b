package org.veilsearch.service.internal.document;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.blob.Blob;
import org.veilsearch.service.internal.blob.BlobWriter;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;

/** Copies documents out of packs that are mostly dead, or small and many, so that those packs can be reclaimed. */
@Component
public record DocumentPacker(Catalog catalog, DocumentTable documents, Blobs blobs) {
    private static final long SMALL_PACK_BYTES = 1 << 20;
    private static final int SMALL_PACKS_TOLERATED = 15;
    private static final long TARGET_PACK_BYTES = 64 << 20;

    /** A damaged document stays where it is, or a backup would take its copy for intact. That is an error at the end. */
    public void repack(StoredCollection collection) throws IOException {
        String sql =
                "SELECT blob_id, MAX(size), SUM(record_size + text_size + index_size + original_size) FROM document"
                        + " JOIN blob ON blob.id = blob_id WHERE collection_id = ? GROUP BY blob_id";
        List<Pack> packs = catalog.query(
                sql, (row, n) -> new Pack(row.getString(1), row.getLong(2), row.getLong(3)), collection.id());
        boolean manySmall = packs.stream().filter(Pack::isSmall).count() > SMALL_PACKS_TOLERATED;
        Iterator<Pack> wasteful = packs.stream()
                .filter(pack -> pack.used < pack.size / 2 || (manySmall && pack.isSmall()))
                .iterator();
        List<DocumentId> damaged = new ArrayList<>();
        while (wasteful.hasNext()) {
            fillOnePack(collection, wasteful, damaged);
        }
        if (!damaged.isEmpty()) {
            throw new ServiceException(
                    ErrorCode.DAMAGED_OBJECT,
                    "Document " + damaged.get(0)
                            + " is damaged, and was not repacked; restore it from a backup, or remove it");
        }
    }

    private void fillOnePack(StoredCollection collection, Iterator<Pack> sources, List<DocumentId> damaged)
            throws IOException {
        try (BlobWriter target = blobs.create()) {
            List<Move> moves = new ArrayList<>();
            while (sources.hasNext() && target.size() < TARGET_PACK_BYTES) {
                for (DocumentTable.Row row : documents.inPack(sources.next().id)) {
                    long position = target.size();
                    if (isIntact(row) && copy(row, target)) {
                        moves.add(new Move(row.id(), row.pack(), position));
                    } else {
                        damaged.addAll(documents.liveAmong(collection, List.of(row.id())));
                    }
                }
            }
            if (moves.isEmpty()) {
                return;
            }
            Blob blob = target.finish();
            // Another replica may have moved a document first, or its id may have gone to a new one.
            catalog.write(collection.id(), () -> {
                blobs.attach(blob);
                catalog.updateEach(
                        "UPDATE document SET blob_id = ?, position = ? WHERE collection_id = ? AND id = ? AND blob_id = ?",
                        moves.stream().map(move ->
                                new Object[] {blob.id(), move.position, collection.id(), move.document, move.from}));
            });
        }
    }

    private boolean isIntact(DocumentTable.Row row) throws IOException {
        try {
            return copy(row, OutputStream.nullOutputStream());
        } catch (ServiceException e) {
            if (e.code() != ErrorCode.DAMAGED_OBJECT) {
                throw e;
            }
            return false;
        }
    }

    /** Copies a document's parts, and returns whether the bytes were those that arrived. */
    private boolean copy(DocumentTable.Row row, OutputStream target) throws IOException {
        Placement place = row.placement();
        CheckedOutputStream checked = new CheckedOutputStream(target, new CRC32C());
        try (Blobs.Range parts = blobs.open(row.pack(), place.position(), place.size())) {
            parts.copyTo(checked);
        }
        return checked.getChecksum().getValue() == place.wholeChecksum();
    }

    private record Pack(String id, long size, long used) {
        boolean isSmall() {
            return size < SMALL_PACK_BYTES;
        }
    }

    private record Move(DocumentId document, String from, long position) {}
}
