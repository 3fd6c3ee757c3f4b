package org.veilsearch.sdk.internal.segment;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.OutputStreamDataOutput;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.document.Pin;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.pages.PagedInput;

/**
 * A segment's documents by number, read from sealed pages as they are asked for. It is for one thread.
 *
 * <p>After its header come the count and numbers of the documents whose text has a problem, each document's date, three
 * lookups, where each block of rows ends, and the blocks. A lookup has a sorted entry for each document: a key's hash above
 * its number.
 */
public final class DocumentTable {
    static final Format FORMAT = new Format("DTAB", 1, "segment's table", Manifest.WAY_OUT);
    private static final List<Key> KEYS = List.of(Key.ID, Key.IDENTITY, Key.NAME);

    private static final int RECENT_ROWS = 32;

    private final int size;
    private final PagedInput problems;
    private final PagedInput dates;
    private final PagedInput lookups;
    private final RowBlocks rows;

    /** A page of hits reads each of its rows twice, for the snippet and to describe it. */
    private final Map<Integer, Row> recent = new HashMap<>();

    DocumentTable(PagedInput content, int size) {
        PagedInput in = content.expect(FORMAT);
        this.size = size;
        problems = in.next((long) Integer.BYTES * in.readInt());
        dates = in.next((long) Long.BYTES * size);
        lookups = in.next((long) Long.BYTES * size * KEYS.size());
        rows = new RowBlocks(in, size);
    }

    static void write(OutputStream target, List<Row> rows) throws IOException {
        DataOutput out = new OutputStreamDataOutput(target);
        target.write(FORMAT.header());
        List<Summary> documents = rows.stream().map(Row::summary).toList();
        int[] problems = IntStream.range(0, rows.size())
                .filter(number -> !documents.get(number).problem().isEmpty())
                .toArray();
        out.writeInt(problems.length);
        for (int number : problems) {
            out.writeInt(number);
        }
        for (Summary document : documents) {
            out.writeLong(document.date().getEpochSecond());
        }
        for (Key key : KEYS) {
            for (long entry : IntStream.range(0, rows.size())
                    .mapToLong(number -> entry(key.of(documents.get(number)), number))
                    .sorted()
                    .toArray()) {
                out.writeLong(entry);
            }
        }
        RowBlocks.write(target, rows.size(), number -> rows.get(number).encode());
    }

    public Summary document(int number) {
        return row(number).summary;
    }

    public Row row(int number) {
        if (recent.size() == RECENT_ROWS) {
            recent.clear();
        }
        return recent.computeIfAbsent(number, this::decode);
    }

    private Row decode(int number) {
        return FORMAT.decodeFields(rows.row(number), in -> {
            DocumentId id = new DocumentId(Ids.read(in));
            return new Row(Summary.read(id, in), in.flag(), Pin.read(id, in));
        });
    }

    /** A document's name and then its id, which order hits that nothing else tells apart. The rest of its row stays unread. */
    List<String> nameAndId(int number) {
        return FORMAT.decodeFields(rows.row(number), in -> {
            String id = Ids.read(in);
            String name = in.string();
            in.view(in.remaining());
            return List.of(name, id);
        });
    }

    /** A document's date, in seconds since 1970. */
    public long date(int number) {
        long date = dates.readLong((long) number * Long.BYTES);
        if (date < Instant.MIN.getEpochSecond() || date > Instant.MAX.getEpochSecond()) {
            throw FORMAT.damaged("a date is out of range");
        }
        return date;
    }

    /** How many of the documents that are not removed have a text that is missing or incomplete. */
    long unindexed(BitSet removed) {
        long count = 0;
        for (long at = 0; at < problems.length(); at += Integer.BYTES) {
            count += removed.get(Math.max(0, problems.readInt(at))) ? 0 : 1;
        }
        return count;
    }

    /** The numbers of the documents that have this key. */
    List<Integer> find(Key key, String value) {
        long first = (long) KEYS.indexOf(key) * size;
        long wanted = entry(value, 0);
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (lookups.readLong((first + middle) * Long.BYTES) < wanted) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        List<Integer> numbers = new ArrayList<>();
        for (long entry;
                low < size
                        && (entry = lookups.readLong((first + low) * Long.BYTES)) >> Integer.SIZE == value.hashCode();
                low++) {
            if (key.of(document((int) entry)).equals(value)) {
                numbers.add((int) entry);
            }
        }
        return numbers;
    }

    private static long entry(String key, int number) {
        return (long) key.hashCode() << Integer.SIZE | number;
    }

    /** What a document can be looked up by. */
    enum Key {
        ID,
        IDENTITY,
        NAME;

        private String of(Summary document) {
            return switch (this) {
                case ID -> document.id();
                case IDENTITY -> document.identity();
                case NAME -> document.name();
            };
        }
    }

    /** If its text is lost, a reindex found the stored text damaged, and indexed the document without it. */
    public record Row(Summary summary, boolean textLost, Pin pin) {
        private byte[] encode() {
            return pin.writeTo(summary.writeTo(Ids.write(new Encoder(), summary.id()))
                            .flag(textLost))
                    .finish();
        }
    }
}
