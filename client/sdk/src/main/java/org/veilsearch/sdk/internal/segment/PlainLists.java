package org.veilsearch.sdk.internal.segment;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SortedMap;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;

/** Each term's document numbers, in the dictionary's order, at 16 bits each. No encrypted index can be read back. */
record PlainLists(Dictionary dictionary, CharBuffer numbers) {
    static PlainLists read(Decoder in, Dictionary dictionary, int documents) {
        CharBuffer numbers = ByteBuffer.wrap(in.raw(Character.BYTES * dictionary.pairsBefore(dictionary.size())))
                .asCharBuffer();
        for (int i = 0; i < numbers.limit(); i++) {
            in.require(numbers.get(i) < documents, "it lists a document that the segment lacks");
        }
        return new PlainLists(dictionary, numbers);
    }

    static void write(Encoder out, SortedMap<String, int[]> lists) {
        for (int[] documents : lists.values()) {
            for (int document : documents) {
                out.u8(document >>> 8).u8(document);
            }
        }
    }

    int[] at(int index) {
        int[] documents = new int[dictionary.countAt(index)];
        int first = dictionary.pairsBefore(index);
        Arrays.setAll(documents, i -> numbers.get(first + i));
        return documents;
    }

    BitSet of(String term) {
        int index = dictionary.indexOf(term);
        return index < 0 ? new BitSet() : Lookup.setOf(at(index));
    }
}
