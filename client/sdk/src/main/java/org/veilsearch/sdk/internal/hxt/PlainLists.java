package org.veilsearch.sdk.internal.hxt;

import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.List;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.OutputStreamDataOutput;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.internal.pages.PagedInput;

/** Each term's document numbers, in the dictionary's order, at 16 bits each. No encrypted index can be read back. */
record PlainLists(Dictionary dictionary, PagedInput numbers, int documents) {
    static final Format FORMAT = new Format("LIST", 1, "segment's lists", "reindex the collection");

    static void write(OutputStream target, List<Dictionary.Entry> entries) throws IOException {
        DataOutput out = new OutputStreamDataOutput(target);
        target.write(FORMAT.header());
        for (Dictionary.Entry entry : entries) {
            for (int document : entry.documents()) {
                out.writeShort((short) document);
            }
        }
    }

    int[] at(int index) {
        int[] list = new int[dictionary.countAt(index)];
        long first = dictionary.pairsBefore(index);
        for (int i = 0; i < list.length; i++) {
            list[i] = numbers.readShort((first + i) * Short.BYTES) & 0xffff;
            if (list[i] >= documents) {
                throw FORMAT.damaged("it lists a document that the segment lacks");
            }
        }
        return list;
    }

    BitSet of(String term) {
        int index = dictionary.indexOf(term);
        return index < 0 ? new BitSet() : Lookup.setOf(at(index));
    }
}
