package org.veilsearch.service.internal.peks;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.veilsearch.peks.TagPack;
import org.veilsearch.peks.TagScanner;
import org.veilsearch.peks.Trapdoor;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.service.internal.catalog.StoredCollection;

/** The tags of some of an inbox's documents, ready to scan. */
final class TagSelection {
    private final int keywords;
    private final List<TagPack> runs = new ArrayList<>();
    private final List<Run> sources = new ArrayList<>();

    /** A pack with no chosen document is not opened, and so not fetched. */
    TagSelection(TagPacks packs, StoredCollection collection, Chooser chosen) {
        this.keywords = collection.keywords();
        for (TagPacks.Pack pack : packs.list(collection)) {
            BitSet slots = new BitSet();
            IntStream.range(0, pack.index().size())
                    .filter(slot -> chosen.test(pack.index(), slot))
                    .forEach(slots::set);
            TagPack opened = slots.isEmpty() ? null : packs.open(pack);
            for (int first = slots.nextSetBit(0);
                    opened != null && first >= 0;
                    first = slots.nextSetBit(slots.nextClearBit(first))) {
                int count = slots.nextClearBit(first) - first;
                runs.add(opened.slice(first * keywords, count * keywords));
                sources.add(new Run(pack.index(), first, count));
            }
        }
    }

    /** Finds the documents with a tag that matches each trapdoor. {@code admit} is told their number first, and may throw. */
    List<List<DocumentId>> matches(List<Trapdoor> trapdoors, LongConsumer admit) {
        List<BitSet> tags = new TagScanner(trapdoors).scan(runs);
        admit.accept(tags.stream().mapToLong(BitSet::cardinality).sum());
        return tags.stream().map(this::documentsOf).toList();
    }

    private List<DocumentId> documentsOf(BitSet tags) {
        List<DocumentId> ids = new ArrayList<>();
        int start = 0;
        for (Run run : sources) {
            int end = start + run.count * keywords;
            tags.get(start, end).stream()
                    .map(tag -> tag / keywords)
                    .distinct()
                    .forEach(slot -> ids.add(run.index.document(run.first + slot)));
            start = end;
        }
        return ids;
    }

    interface Chooser {
        boolean test(PackIndex index, int slot);
    }

    private record Run(PackIndex index, int first, int count) {}
}
