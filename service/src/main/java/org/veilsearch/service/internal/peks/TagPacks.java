package org.veilsearch.service.internal.peks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.service.internal.blob.Blob;
import org.veilsearch.service.internal.blob.BlobWriter;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.document.DocumentTable;
import org.veilsearch.service.internal.failure.ServiceException;

/** An inbox's tags, in packs that are scanned where they are mapped. */
@Component
record TagPacks(Catalog catalog, CollectionTable collections, DocumentTable documents, Blobs blobs) {
    private static final long SMALL_PACK_BYTES = 4 << 20;
    private static final int SMALL_PACKS_TOLERATED = 15;
    private static final long TARGET_PACK_BYTES = 128 << 20;

    List<Pack> list(StoredCollection collection) {
        String sql =
                "SELECT blob_id, size, checksum, documents FROM tag_pack JOIN blob ON blob.id = blob_id WHERE collection_id = ?";
        return catalog.query(
                sql,
                (row, n) -> new Pack(Blob.read(row), PackIndex.decode(Blob.read(row), Catalog.bytes(row, 4))),
                collection.id());
    }

    TagFormat format(StoredCollection collection) {
        return collections.read(
                        collection,
                        "service_key",
                        (row, n) -> Arrays.equals(Catalog.bytes(row, 1), PeksSearch.manyWordMark()))
                ? new ManyWordTags()
                : new CompactTags(collection.keywords());
    }

    /** A pack with no chosen entry stays unread, so that removing its documents is a way out when it is damaged. */
    Optional<TagFormat.Chosen> choose(Pack pack, IntPredicate slots) {
        BitSet entries =
                IntStream.range(0, pack.index.size()).filter(slots).collect(BitSet::new, BitSet::set, BitSet::or);
        return entries.isEmpty() ? Optional.empty() : Optional.of(new TagFormat.Chosen(blobs.map(pack.blob), entries));
    }

    /** Records a pack and the document of each entry, within a transaction. */
    void insert(StoredCollection collection, Blob blob, List<DocumentId> ids) {
        blobs.attach(blob);
        String sql = "INSERT INTO tag_pack VALUES (?, ?, ?)";
        catalog.update(
                sql,
                blob.id(),
                collection.id(),
                PackIndex.encode(
                        blob,
                        ids,
                        documents.sequences(collection, ids.stream().distinct().toList())));
    }

    /** Joins small packs once they are many, and rewrites those that hold removed documents. */
    void repack(StoredCollection collection) throws IOException {
        List<Pack> packs = list(collection);
        boolean manySmall = packs.stream().filter(Pack::isSmall).count() > SMALL_PACKS_TOLERATED;
        List<Pack> group = new ArrayList<>();
        long groupBytes = 0;
        for (Pack pack : packs) {
            if ((manySmall && pack.isSmall())
                    || !documents.liveAmong(collection, pack.index.documents()).containsAll(pack.index.documents())) {
                group.add(pack);
                groupBytes += pack.blob.size();
            }
            if (groupBytes >= TARGET_PACK_BYTES) {
                join(collection, group);
                group.clear();
                groupBytes = 0;
            }
        }
        if (!group.isEmpty()) {
            join(collection, group);
        }
    }

    private void join(StoredCollection collection, List<Pack> sources) throws IOException {
        List<DocumentId> all = sources.stream()
                .flatMap(pack -> pack.index.documents().stream())
                .toList();
        Set<DocumentId> live = documents.liveAmong(collection, all);
        List<DocumentId> kept = all.stream().filter(live::contains).toList();
        try (BlobWriter target = blobs.create()) {
            TagFormat.Writer tags = format(collection).writer(target, kept.size());
            for (Pack source : sources) {
                Optional<TagFormat.Chosen> chosen = choose(source, slot -> live.contains(source.index.document(slot)));
                if (chosen.isPresent()) {
                    tags.copy(chosen.get());
                }
            }
            tags.finish();
            Blob blob = target.finish();
            collections.write(collection, () -> {
                int deleted = catalog.updateEach(
                        "DELETE FROM tag_pack WHERE blob_id = ?",
                        sources.stream().map(pack -> new Object[] {pack.blob.id()}));
                if (deleted < sources.size()) {
                    throw new ServiceException(ErrorCode.VERSION_CONFLICT, "Another process repacked first; try again");
                }
                if (!kept.isEmpty()) {
                    insert(collection, blob, kept);
                }
            });
        }
    }

    record Pack(Blob blob, PackIndex index) {
        boolean isSmall() {
            return blob.size() < SMALL_PACK_BYTES;
        }
    }
}
