package org.veilsearch.sdk.internal.segment;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;

/**
 * A segment's terms in order, each with its count and its scheme's check. It is searched as it was stored, so loading
 * one makes no strings.
 *
 * <p>An entry is a term's length, the term, the count and the check; the numbers have 16 bits. A term's UTF-16 units are
 * written one by one as UTF-8 would, which keeps their order and loses no unpaired surrogate.
 */
public final class Dictionary {
    /** So many that their lists' size in bytes still fits an int. */
    private static final int MAX_PAIRS = Integer.MAX_VALUE / Character.BYTES;

    private final ByteBuffer entries;
    private final int checkBytes;
    private final int[] starts;

    /** For each term, and then for the end, how many pairs come before it. */
    private final int[] pairsBefore;

    private Dictionary(Decoder in) {
        checkBytes = in.u8();
        starts = new int[in.count(2 * Character.BYTES)];
        pairsBefore = new int[starts.length + 1];
        entries = ByteBuffer.wrap(in.bytes());
        int at = 0;
        for (int i = 0; i < starts.length; i++) {
            starts[i] = at;
            in.require(at + Character.BYTES <= entries.limit(), "its dictionary is cut short");
            at = termEnd(i) + Character.BYTES + checkBytes;
            in.require(at <= entries.limit(), "its dictionary is cut short");
            in.require(isWellFormed(i), "a term is not text");
            in.require(
                    i == 0 || compare(i - 1, entries.array(), starts[i] + Character.BYTES, termEnd(i)) < 0,
                    "its terms are out of order");
            pairsBefore[i + 1] = pairsBefore[i] + entries.getChar(termEnd(i));
            in.require(pairsBefore[i + 1] <= MAX_PAIRS, "its lists are too long");
        }
        in.require(at == entries.limit(), "its dictionary has bytes after its end");
    }

    static Dictionary read(Decoder in) {
        return new Dictionary(in);
    }

    static void write(
            Encoder out, SortedMap<String, int[]> lists, int checkBytes, BiFunction<String, int[], byte[]> check) {
        Encoder entries = new Encoder();
        lists.forEach((term, documents) -> {
            byte[] bytes = encode(term);
            entries.u8(bytes.length >>> 8).u8(bytes.length).raw(bytes);
            entries.u8(documents.length >>> 8).u8(documents.length).raw(check.apply(term, documents));
        });
        out.u8(checkBytes).i32(lists.size()).bytes(entries.finish());
    }

    /** Removed documents count too. */
    public int count(String term) {
        int index = indexOf(term);
        return index < 0 ? 0 : countAt(index);
    }

    /** Empty for a term that the segment lacks. */
    public byte[] check(String term) {
        int index = indexOf(term);
        int start = index < 0 ? 0 : termEnd(index) + Character.BYTES;
        return Arrays.copyOfRange(entries.array(), start, index < 0 ? start : start + checkBytes);
    }

    Stream<String> startingWith(String prefix) {
        return IntStream.range(firstFrom(encode(prefix)), size())
                .mapToObj(this::termAt)
                .takeWhile(term -> term.startsWith(prefix));
    }

    int size() {
        return starts.length;
    }

    /** Negative for a term that the segment lacks. */
    int indexOf(String term) {
        byte[] wanted = encode(term);
        int index = firstFrom(wanted);
        return index < size() && compare(index, wanted) == 0 ? index : -1;
    }

    int countAt(int index) {
        return pairsBefore[index + 1] - pairsBefore[index];
    }

    int pairsBefore(int index) {
        return pairsBefore[index];
    }

    String termAt(int index) {
        StringBuilder term = new StringBuilder();
        for (int at = starts[index] + Character.BYTES, end = termEnd(index); at < end; ) {
            int first = entries.get(at++) & 0xff;
            int more = first < 0x80 ? 0 : first < 0xe0 ? 1 : 2;
            int unit = more == 0 ? first : first & (0x3f >> more);
            for (; more > 0; more--) {
                unit = unit << 6 | (entries.get(at++) & 0x3f);
            }
            term.append((char) unit);
        }
        return term.toString();
    }

    private int firstFrom(byte[] wanted) {
        int low = 0;
        for (int high = size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (compare(middle, wanted) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int compare(int index, byte[] other) {
        return compare(index, other, 0, other.length);
    }

    private int compare(int index, byte[] other, int from, int to) {
        return Arrays.compareUnsigned(
                entries.array(), starts[index] + Character.BYTES, termEnd(index), other, from, to);
    }

    /** Whether {@link #encode} gives these bytes for some term. */
    private boolean isWellFormed(int index) {
        byte[] bytes = entries.array();
        for (int at = starts[index] + Character.BYTES, end = termEnd(index); at < end; ) {
            int first = bytes[at++] & 0xff;
            if (first < 0x80) {
                continue;
            }
            int more = first < 0xe0 ? 1 : 2;
            if (first < 0xc2 || first > 0xef || at + more > end || (first == 0xe0 && (bytes[at] & 0xff) < 0xa0)) {
                return false;
            }
            for (; more > 0; more--) {
                if ((bytes[at++] & 0xc0) != 0x80) {
                    return false;
                }
            }
        }
        return true;
    }

    private int termEnd(int index) {
        return starts[index] + Character.BYTES + entries.getChar(starts[index]);
    }

    private static byte[] encode(String term) {
        byte[] bytes = new byte[3 * term.length()];
        int size = 0;
        for (int i = 0; i < term.length(); i++) {
            char unit = term.charAt(i);
            int more = unit < 0x80 ? 0 : unit < 0x800 ? 1 : 2;
            bytes[size++] = (byte) (more == 0 ? unit : (0xff80 >> more) | (unit >> (6 * more)));
            while (more-- > 0) {
                bytes[size++] = (byte) (0x80 | ((unit >> (6 * more)) & 0x3f));
            }
        }
        return Arrays.copyOf(bytes, size);
    }
}
