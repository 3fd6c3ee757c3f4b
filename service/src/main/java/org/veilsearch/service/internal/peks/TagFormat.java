package org.veilsearch.service.internal.peks;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;

/** How an inbox's tags are packed and scanned. An entry of a pack belongs to one document, which may have several. */
interface TagFormat {
    /** Starts a pack. A format whose documents have one entry each must know how many will come. */
    Writer writer(OutputStream out, int entries) throws IOException;

    /** Fails unless these are trapdoors of this format. */
    void requireTrapdoors(List<byte[]> trapdoors);

    /** For each trapdoor, the entries that match it, numbered through the chosen ones in order. */
    List<BitSet> scan(List<Chosen> chosen, List<byte[]> trapdoors);

    /** Writes one pack. */
    interface Writer {
        /** Takes one document's tags, and returns how many entries they make. */
        int add(List<byte[]> tags) throws IOException;

        void copy(Chosen chosen) throws IOException;

        void finish() throws IOException;
    }

    /** Some entries of a stored pack. */
    record Chosen(ByteBuffer pack, BitSet entries) {
        /** The function is given the first entry and the length of each run of chosen ones. */
        <T> List<T> runs(BiFunction<Integer, Integer, T> slice) {
            List<T> runs = new ArrayList<>();
            for (int first = entries.nextSetBit(0);
                    first >= 0;
                    first = entries.nextSetBit(entries.nextClearBit(first))) {
                runs.add(slice.apply(first, entries.nextClearBit(first) - first));
            }
            return runs;
        }
    }
}
