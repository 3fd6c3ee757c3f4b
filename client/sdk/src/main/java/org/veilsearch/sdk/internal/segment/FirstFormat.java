package org.veilsearch.sdk.internal.segment;

import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Pin;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/**
 * Reads the segments of format 1, whose objects are each sealed whole: a table that has the dictionary too and, if the
 * segment is small, the lists; and otherwise an index for the service, and the lists. A client copies what it needs of
 * them into pages.
 */
public final class FirstFormat {
    public static final String NAME = "lists-1";
    private static final int MAX_DOCUMENTS = 60_000;
    private static final SealedFormat TABLE =
            new SealedFormat(new Format("STAB", 1, "segment's table", Manifest.WAY_OUT), 4096);
    private static final SealedFormat LISTS =
            new SealedFormat(new Format("SLST", 1, "segment's lists", Manifest.WAY_OUT), 4096);
    private static final Format ROW = new Format("SROW", 1, "segment's table", Manifest.WAY_OUT);

    private FirstFormat() {}

    /** Reads a manifest's entry. Its removals are of unknown age, and so count as due for erasing. */
    static Segment readEntry(Decoder in) {
        List<StoredObject> objects = new ArrayList<>(List.of(new StoredObject(new ObjectId(Ids.read(in)), 0, "")));
        SecretBytes key = in.secret();
        int documents = in.i32(1, MAX_DOCUMENTS);
        long weight = in.i64(1, Integer.MAX_VALUE);
        BitSet removed = Segment.readRemoved(in, documents);
        byte[] indexKey = {};
        if (in.flag()) {
            ObjectId index = new ObjectId(Ids.read(in));
            objects.add(new StoredObject(new ObjectId(Ids.read(in)), 0, ""));
            indexKey = in.bytes();
            objects.add(new StoredObject(index, 0, HexFormat.of().formatHex(in.bytes())));
        }
        return new Segment(
                NAME,
                List.copyOf(objects),
                key,
                SecretBytes.copyOf(indexKey),
                documents,
                weight,
                removed,
                Instant.EPOCH);
    }

    /** Fetches the table, and gives the reader its rows and a decoder of the rest. */
    public static <T> T fetchTable(
            Access access, Segment segment, BiFunction<List<DocumentTable.Row>, Decoder, T> reader) {
        return fetch(access, segment, TABLE, segment.id(), in -> {
            List<DocumentTable.Row> rows = in.list(MAX_DOCUMENTS, each -> readRow(each.bytes()));
            in.require(rows.size() == segment.documents(), "it has another number of documents than the manifest says");
            return reader.apply(rows, in);
        });
    }

    /** Its rows, with the fields that this format has only in the records. All of those are read, so that none stands out. */
    static List<DocumentTable.Row> fetchRows(Access access, Segment segment) {
        List<DocumentTable.Row> rows = new ArrayList<>(fetchTable(access, segment, (bare, rest) -> {
            rest.view(rest.remaining());
            return bare;
        }));
        Iterator<DocumentReader.Fetched> records = access.reader()
                .fetchInOrder(
                        segment.live().stream()
                                .mapToObj(number -> rows.get(number).pin())
                                .toList(),
                        false);
        segment.live().stream().forEach(number -> {
            DocumentTable.Row row = rows.get(number);
            OpenDocument document = records.next().document();
            if (document != null) {
                Summary described = row.summary()
                        .with(document.summary().fields(), document.summary().history());
                rows.set(number, new DocumentTable.Row(described, row.textLost(), row.pin()));
            }
        });
        return rows;
    }

    public static <T> T fetchLists(Access access, Segment segment, Function<Decoder, T> reader) {
        return fetch(access, segment, LISTS, segment.object(1).id(), reader);
    }

    /** Fails unless an object that has no digest still opens. */
    static void check(Access access, Segment segment, ObjectId id) {
        fetch(access, segment, id.equals(segment.id()) ? TABLE : LISTS, id, in -> in.view(in.remaining()));
    }

    /** This format marked a lost text only by the words of the problem. */
    private static DocumentTable.Row readRow(byte[] encoded) {
        Summary summary = ROW.decode(encoded, in -> Summary.readHead(new DocumentId(Ids.read(in)), in));
        return new DocumentTable.Row(
                summary, summary.problem().equals("its stored text is damaged"), Pin.loose(summary.documentId()));
    }

    private static <T> T fetch(
            Access access, Segment segment, SealedFormat format, ObjectId id, Function<Decoder, T> reader) {
        byte[] sealed;
        try {
            sealed = access.api().segmentObject(id);
        } catch (DamagedDataException e) {
            throw SegmentDownload.damaged();
        }
        return format.open(segment.key(), access.profile().id() + "/" + id, sealed, reader);
    }
}
