package org.veilsearch.service.internal.document;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.springframework.stereotype.Component;
import org.veilsearch.service.internal.blob.Blob;
import org.veilsearch.service.internal.blob.BlobWriter;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.StoredCollection;

/** Copies documents out of packs that are mostly dead, or small and many, so that those packs can be reclaimed. */
@Component
public final class DocumentPacker {
    private static final long SMALL_PACK_BYTES = 1 << 20;
    private static final int SMALL_PACKS_TOLERATED = 15;
    private static final long TARGET_PACK_BYTES = 64 << 20;

    private final Catalog catalog;
    private final DocumentTable documents;
    private final Blobs blobs;

    DocumentPacker(Catalog catalog, DocumentTable documents, Blobs blobs) {
        this.catalog = catalog;
        this.documents = documents;
        this.blobs = blobs;
    }

    public void repack(StoredCollection collection) throws IOException {
        List<Pack> packs = catalog.list(
                "SELECT blob_id, MAX(size), SUM(record_size + text_size + index_size + original_size) FROM document"
                        + " JOIN blob ON blob.id = blob_id WHERE collection_id = ? GROUP BY blob_id",
                row -> new Pack(row.getString(1), row.getLong(2), row.getLong(3)),
                collection.id());
        boolean manySmall = packs.stream().filter(Pack::isSmall).count() > SMALL_PACKS_TOLERATED;
        Iterator<Pack> wasteful = packs.stream()
                .filter(pack -> pack.used < pack.size / 2 || (manySmall && pack.isSmall()))
                .iterator();
        while (wasteful.hasNext()) {
            fillOnePack(collection, wasteful);
        }
    }

    private void fillOnePack(StoredCollection collection, Iterator<Pack> sources) throws IOException {
        try (BlobWriter target = blobs.create()) {
            List<Move> moves = new ArrayList<>();
            while (sources.hasNext() && target.size() < TARGET_PACK_BYTES) {
                for (DocumentTable.Row row : documents.inPack(sources.next().id)) {
                    moves.add(new Move(row.id(), row.pack(), target.size()));
                    try (Blobs.Range parts = blobs.open(
                            row.pack(),
                            row.placement().position(),
                            row.placement().size())) {
                        parts.copyTo(target);
                    }
                }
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

    private record Pack(String id, long size, long used) {
        boolean isSmall() {
            return size < SMALL_PACK_BYTES;
        }
    }

    private record Move(String document, String from, long position) {}
}
