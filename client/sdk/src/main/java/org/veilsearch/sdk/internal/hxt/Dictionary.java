package org.veilsearch.sdk.internal.hxt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.OutputStreamDataOutput;
import org.apache.lucene.util.BytesRef;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.internal.pages.PagedInput;

/**
 * A segment's terms in the order of their UTF-8, each with its count, read from sealed pages. It
 * is for one thread.
 *
 * <p>After its header comes the number of terms. Then, for each term and for the end, where it starts and how many
 * pairs come before it; then the terms, and a small segment's lists.
 */
final class Dictionary {
    static final Format FORMAT = new Format("TERM", 1, "segment's dictionary", "reindex the collection");
    private static final int PLACE_BYTES = 2 * Integer.BYTES;

    private final int size;

    private final PagedInput places;
    private final PagedInput entries;
    private final PagedInput rest;

    Dictionary(PagedInput content) {
        PagedInput in = content.expect(FORMAT);
        size = in.readInt();

        places = in.next((size + 1L) * PLACE_BYTES);
        entries = in.next(start(size));
        rest = in.next(in.length() - in.getFilePointer());
    }

    /** The entries are in order. */
    static void write(OutputStream target, List<Entry> entries) throws IOException {
        DataOutput out = new OutputStreamDataOutput(target);
        target.write(FORMAT.header());
        out.writeInt(entries.size());

        int start = 0;
        int pairs = 0;
        out.writeLong(0);
        for (Entry entry : entries) {
            start += entry.term.length;
            pairs += entry.documents.length;
            out.writeInt(start);
            out.writeInt(pairs);
        }
        for (Entry entry : entries) {
            target.write(entry.term.bytes, entry.term.offset, entry.term.length);
        }
    }

    /** Removed documents count too. */
    int count(String term) {
        int index = indexOf(term);
        return index < 0 ? 0 : countAt(index);
    }

    Stream<String> startingWith(String prefix) {
        return IntStream.range(firstFrom(new BytesRef(prefix)), size)
                .mapToObj(this::termAt)
                .takeWhile(term -> term.startsWith(prefix));
    }

    int size() {
        return size;
    }

    /** The sum of all counts. */
    long pairs() {
        return Integer.toUnsignedLong(pairsBefore(size));
    }

    /** Negative for a term that the segment lacks. */
    int indexOf(String term) {
        BytesRef wanted = new BytesRef(term);
        int index = firstFrom(wanted);
        return index < size && bytesAt(index).equals(wanted) ? index : -1;
    }

    int countAt(int index) {
        long count = (long) pairsBefore(index + 1) - pairsBefore(index);
        if (count < 0 || count > ListFormat.MAX_DOCUMENTS) {
            throw FORMAT.damaged("a count is out of range");
        }
        return (int) count;
    }

    int pairsBefore(int index) {
        return places.readInt((long) index * PLACE_BYTES + Integer.BYTES);
    }

    String termAt(int index) {
        return new String(bytesAt(index).bytes, UTF_8);
    }

    BytesRef bytesAt(int index) {
        return new BytesRef(entries.bytesAt(start(index), (long) start(index + 1) - start(index)));
    }

    /** What follows the entries. */
    PagedInput rest() {
        return rest;
    }

    /** The first index whose term does not come before the wanted one. */
    int firstFrom(BytesRef wanted) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (bytesAt(middle).compareTo(wanted) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int start(int index) {
        return places.readInt((long) index * PLACE_BYTES);
    }

    /** A term, with the numbers of its documents in ascending order. */
    record Entry(BytesRef term, int[] documents) {}
}
