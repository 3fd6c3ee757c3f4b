package org.veilsearch.sdk.internal.segment;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.keys.SealedFormat;

/** What a client holds of a segment: its documents by number, its dictionary and, if it is local, its lists. */
final class SegmentTable {
    static final SealedFormat FORMAT = new SealedFormat("STAB", "segment's table", 4096);

    private final List<Summary> documents;
    private final Dictionary dictionary;
    private final @Nullable PlainLists lists;
    private final BitSet unindexed = new BitSet();
    private final Map<String, Integer> numbersById = new HashMap<>();
    private volatile @Nullable Lookups lookups;

    SegmentTable(Decoder in) {
        documents = in.list(each -> Summary.read(Ids.read(each), each));
        dictionary = Dictionary.read(in);
        lists = in.flag() ? PlainLists.read(in, dictionary) : null;
        for (int number = 0; number < documents.size(); number++) {
            unindexed.set(number, !documents.get(number).problem().isEmpty());
            numbersById.put(documents.get(number).id(), number);
        }
    }

    static void writeDocuments(Encoder out, List<Summary> documents) {
        out.list(documents, (each, document) -> document.writeTo(Ids.write(each, document.id())));
    }

    List<Summary> documents() {
        return documents;
    }

    Dictionary dictionary() {
        return dictionary;
    }

    @Nullable
    PlainLists lists() {
        return lists;
    }

    long unindexedAmong(BitSet numbers) {
        return unindexed.stream().filter(numbers::get).count();
    }

    List<Integer> withId(String id) {
        Integer number = numbersById.get(id);
        return number == null ? List.of() : List.of(number);
    }

    List<Integer> withIdentity(String identity) {
        return lookups().byIdentity.getOrDefault(identity, List.of());
    }

    List<Integer> withName(String name) {
        return lookups().byName.getOrDefault(name, List.of());
    }

    /** Made on first use, since a search needs neither. */
    private Lookups lookups() {
        Lookups made = lookups;
        if (made == null) {
            made = new Lookups(numbersBy(Summary::identity), numbersBy(Summary::name));
            lookups = made;
        }
        return made;
    }

    private Map<String, List<Integer>> numbersBy(Function<Summary, String> key) {
        return IntStream.range(0, documents.size())
                .boxed()
                .collect(Collectors.groupingBy(number -> key.apply(documents.get(number))));
    }

    private record Lookups(Map<String, List<Integer>> byIdentity, Map<String, List<Integer>> byName) {}
}
