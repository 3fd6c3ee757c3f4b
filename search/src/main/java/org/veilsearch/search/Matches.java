package org.veilsearch.search;

import java.util.List;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Format;

/** The last message of OXT and HXT: how long the rarest keyword's list is, and its entries that matched. */
record Matches(int candidates, List<Match> matches) {
    static final Format FORMAT = new Format("XTRS", 1, "search result");
    static final byte[] NO_PROOF = {};

    /** Reads the answer to a search whose rarest keyword is known to be in this many documents. */
    static List<Match> decode(byte[] encoded, int count, boolean allMatch) {
        return FORMAT.decode(encoded, in -> {
            requireCount(in, count);
            List<Match> matches = in.list(
                    each -> new Match(each.i32(0, count - 1), each.raw(CrossKeys.SEALED_NUMBER_BYTES), each.bytes()));
            in.require(
                    SortedInts.isStrictlyAscending(
                            matches.stream().mapToInt(Match::position).toArray()),
                    "its entries repeat or are out of order");
            in.require(!allMatch || matches.size() == count, "entries are missing");
            return matches;
        });
    }

    static void requireCount(Decoder in, int count) {
        in.require(in.i32() == count, "the index has another number of documents for the keyword than was recorded");
    }

    byte[] encode() {
        return FORMAT.encoder()
                .i32(candidates)
                .list(
                        matches,
                        (out, match) ->
                                out.i32(match.position).raw(match.sealedNumber).bytes(match.proof))
                .finish();
    }

    record Match(int position, byte[] sealedNumber, byte[] proof) {}
}
