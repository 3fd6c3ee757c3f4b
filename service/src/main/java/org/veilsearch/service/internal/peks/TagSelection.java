package org.veilsearch.service.internal.peks;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.service.internal.catalog.StoredCollection;

/** The tags of some of an inbox's documents, ready to scan. */
final class TagSelection {
    private final TagFormat format;
    private final List<TagFormat.Chosen> chosen = new ArrayList<>();
    private final List<PackIndex> indexes = new ArrayList<>();

    /** A pack with no chosen document is not opened, and so not fetched. */
    TagSelection(TagPacks packs, StoredCollection collection, TagFormat format, Chooser chooser) {
        this.format = format;
        for (TagPacks.Pack pack : packs.list(collection)) {
            packs.choose(pack, slot -> chooser.test(pack.index(), slot)).ifPresent(some -> {
                chosen.add(some);
                indexes.add(pack.index());
            });
        }
    }

    /** Finds the documents with a tag that matches each trapdoor. {@code admit} is told their number first, and may throw. */
    List<List<DocumentId>> matches(List<byte[]> trapdoors, LongConsumer admit) {
        List<BitSet> entries = format.scan(chosen, trapdoors);
        admit.accept(entries.stream().mapToLong(BitSet::cardinality).sum());
        return entries.stream().map(this::documentsOf).toList();
    }

    private List<DocumentId> documentsOf(BitSet matching) {
        Set<DocumentId> ids = new LinkedHashSet<>();
        for (int pack = 0, start = 0; pack < chosen.size(); pack++) {
            BitSet entries = chosen.get(pack).entries();
            BitSet here = matching.get(start, start + entries.cardinality());
            for (int rank = 0, slot = entries.nextSetBit(0);
                    rank < here.length();
                    rank++, slot = entries.nextSetBit(slot + 1)) {
                if (here.get(rank)) {
                    ids.add(indexes.get(pack).document(slot));
                }
            }
            start += entries.cardinality();
        }
        return List.copyOf(ids);
    }

    interface Chooser {
        boolean test(PackIndex index, int slot);
    }
}
