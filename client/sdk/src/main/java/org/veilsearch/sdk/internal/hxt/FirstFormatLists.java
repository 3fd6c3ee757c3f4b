package org.veilsearch.sdk.internal.hxt;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.segment.FirstFormat;
import org.veilsearch.sdk.internal.segment.Segment;

/** Copies the dictionary and lists of a {@link FirstFormat} segment into the layout that they have in pages. */
record FirstFormatLists(Access access, Segment segment) {
    void writeDictionary(OutputStream out) throws IOException {
        List<Dictionary.Entry> entries = entries(false);
        Dictionary.write(out, entries);
        if (!ListSegment.isRemote(segment)) {
            PlainLists.write(out, entries);
        }
    }

    void writeLists(OutputStream out) throws IOException {
        PlainLists.write(out, entries(true));
    }

    private List<Dictionary.Entry> entries(boolean withRemoteLists) {
        List<Dictionary.Entry> entries = FirstFormat.fetchTable(access, segment, (rows, in) -> {
            in.require(in.u8() == 0, "its terms have checks, which hxt does not use");
            int terms = in.count(2 * Short.BYTES);
            int end = in.count(1);
            end = in.remaining() - end;
            List<Dictionary.Entry> read = new ArrayList<>();
            long pairs = 0;
            while (read.size() < terms) {
                BytesRef term = new BytesRef(readTerm(in));
                int count = u16(in);
                pairs += count;
                in.require(pairs <= segment.weight() && pairs <= ListFormat.MOST_PAIRS, "its lists are too long");
                read.add(new Dictionary.Entry(term, new int[count]));
            }
            in.require(in.remaining() == end, "its dictionary has another length than it says");
            in.require(in.flag() != ListSegment.isRemote(segment), "its lists are not where the manifest says");
            return ListSegment.isRemote(segment) ? read : fill(read, in);
        });
        if (withRemoteLists) {
            FirstFormat.fetchLists(access, segment, in -> fill(entries, in));
        }
        entries.sort(Comparator.comparing(Dictionary.Entry::term));
        return entries;
    }

    private static List<Dictionary.Entry> fill(List<Dictionary.Entry> entries, Decoder in) {
        entries.forEach(entry -> Arrays.setAll(entry.documents(), i -> u16(in)));
        return entries;
    }

    /** Each UTF-16 unit is encoded alone, as in Java's modified UTF-8. */
    private static String readTerm(Decoder in) {
        byte[] bytes = in.raw(u16(in));
        try {
            return new DataInputStream(new ByteArrayInputStream(new Encoder()
                            .u8(bytes.length >>> Byte.SIZE)
                            .u8(bytes.length)
                            .raw(bytes)
                            .finish()))
                    .readUTF();
        } catch (IOException e) {
            throw Dictionary.FORMAT.damaged("a term is not text");
        }
    }

    private static int u16(Decoder in) {
        return in.u8() << Byte.SIZE | in.u8();
    }
}
