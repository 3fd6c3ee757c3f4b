package org.veilsearch.sdk.internal.segment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/**
 * What a client holds of a segment: its documents by number, its dictionary and, if it is local, its lists. A document
 * stays encoded until it is asked for, which takes a quarter of the memory.
 */
final class SegmentTable {
    static final SealedFormat FORMAT = new SealedFormat("STAB", "segment's table", 4096);

    private static final Format ROW = new Format("SROW", 1, "segment's table");
    /** An array's header and reference, a date, and three entries of lookups. */
    private static final int BYTES_BESIDE_ROW = 56;

    private final List<byte[]> rows;
    private final long[] dates;
    private final BitSet unindexed = new BitSet();
    private final Index byId;
    private final Index byIdentity;
    private final Index byName;
    private final Dictionary dictionary;
    private final @Nullable PlainLists lists;
    private final CommonLists common;
    private final long bytes;

    SegmentTable(Decoder in, Segment segment) {
        long encoded = in.remaining();
        rows = in.list(SegmentBuilder.MAX_DOCUMENTS, Decoder::bytes);
        in.require(rows.size() == segment.documents(), "it has another number of documents than the manifest says");
        dictionary = Dictionary.read(in);
        lists = in.flag() ? PlainLists.read(in, dictionary, rows.size()) : null;
        in.require((lists == null) == (segment.remote() != null), "its lists are not where the manifest says");
        common = new CommonLists(dictionary, rows.size());
        bytes = encoded + (long) rows.size() * BYTES_BESIDE_ROW + (long) dictionary.size() * 2 * Integer.BYTES;
        dates = new long[rows.size()];
        byId = new Index(Summary::id, new long[rows.size()]);
        byIdentity = new Index(Summary::identity, new long[rows.size()]);
        byName = new Index(Summary::name, new long[rows.size()]);
        List<Index> lookups = List.of(byId, byIdentity, byName);
        for (int number = 0; number < rows.size(); number++) {
            Summary document = decode(rows.get(number));
            dates[number] = document.date().getEpochSecond();
            unindexed.set(number, !document.problem().isEmpty());
            for (Index lookup : lookups) {
                lookup.entries[number] = Index.entry(lookup.key.apply(document), number);
            }
        }
        lookups.forEach(lookup -> Arrays.sort(lookup.entries));
    }

    static void writeDocuments(Encoder out, List<Summary> documents) {
        out.list(
                documents,
                (each, document) -> each.bytes(document.writeTo(Ids.write(ROW.encoder(), document.id()))
                        .finish()));
    }

    int size() {
        return rows.size();
    }

    Summary document(int number) {
        return decode(rows.get(number));
    }

    /** In seconds since 1970. */
    long date(int number) {
        return dates[number];
    }

    Dictionary dictionary() {
        return dictionary;
    }

    @Nullable
    PlainLists lists() {
        return lists;
    }

    CommonLists common() {
        return common;
    }

    /** About how much memory it takes. */
    long bytes() {
        return bytes + common.bytes();
    }

    long unindexedAmong(BitSet numbers) {
        return unindexed.stream().filter(numbers::get).count();
    }

    List<Integer> withId(String id) {
        return find(byId, id);
    }

    List<Integer> withIdentity(String identity) {
        return find(byIdentity, identity);
    }

    List<Integer> withName(String name) {
        return find(byName, name);
    }

    private List<Integer> find(Index lookup, String key) {
        List<Integer> numbers = new ArrayList<>();
        int found = Arrays.binarySearch(lookup.entries, Index.entry(key, 0));
        for (int at = found < 0 ? -found - 1 : found;
                at < rows.size() && lookup.entries[at] >> Integer.SIZE == key.hashCode();
                at++) {
            int number = (int) lookup.entries[at];
            if (lookup.key.apply(document(number)).equals(key)) {
                numbers.add(number);
            }
        }
        return numbers;
    }

    private static Summary decode(byte[] row) {
        return ROW.decode(row, in -> Summary.read(Ids.read(in), in));
    }

    /** The entries are sorted, and each is a key's hash above a document's number. */
    private record Index(Function<Summary, String> key, long[] entries) {
        static long entry(String key, int number) {
            return (long) key.hashCode() << Integer.SIZE | number;
        }
    }
}
