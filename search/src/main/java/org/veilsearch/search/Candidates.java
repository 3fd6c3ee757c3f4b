package org.veilsearch.search;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.curve.P256;

/** The rarest keyword's list, as the server of OXT or HXT sees it. */
record Candidates(byte[] entries) {
    /** Reads the T-set with which both kinds of index start. */
    static TSet readLists(Decoder in) {
        TSet lists = TSet.wrap(in.view(in.count(1)));
        in.require(lists.entryBytes() == CrossKeys.ENTRY_BYTES, "its entries have the wrong size");
        return lists;
    }

    int size() {
        return entries.length / CrossKeys.ENTRY_BYTES;
    }

    /** Copies the paper's y. */
    void copyExponent(int position, byte[] target, int at) {
        Blocks.copy(
                entries,
                position * CrossKeys.ENTRY_BYTES + CrossKeys.SEALED_NUMBER_BYTES,
                target,
                at,
                P256.SCALAR_BYTES);
    }

    Matches.Match match(int position, byte[] proof) {
        int start = position * CrossKeys.ENTRY_BYTES;
        return new Matches.Match(
                position, Arrays.copyOfRange(entries, start, start + CrossKeys.SEALED_NUMBER_BYTES), proof);
    }

    /** The answer to a search for one keyword. */
    Matches all() {
        return new Matches(
                size(),
                IntStream.range(0, size())
                        .mapToObj(c -> match(c, Matches.NO_PROOF))
                        .toList());
    }
}
