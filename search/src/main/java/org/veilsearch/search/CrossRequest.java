package org.veilsearch.search;

import java.util.List;
import java.util.stream.IntStream;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/** The first message of OXT and HXT: the rarest keyword's tag, and a token for each candidate and further keyword. */
record CrossRequest(byte[] tag, int furtherKeywords, List<byte[]> tokens) {
    static final Format FORMAT = new Format("XTRQ", 1, "search request");

    static CrossRequest decode(byte[] encoded) {
        return FORMAT.decode(encoded, in -> {
            CrossRequest request = new CrossRequest(
                    in.raw(TSet.TAG_BYTES), in.i32(0, Integer.MAX_VALUE), in.list(each -> each.raw(P256.POINT_BYTES)));
            int tokens = request.tokens.size();
            in.require(
                    request.furtherKeywords == 0 ? tokens == 0 : tokens % request.furtherKeywords == 0,
                    "its candidates have unequal numbers of tokens");
            return request;
        });
    }

    byte[] encode() {
        return FORMAT.encoder()
                .raw(tag)
                .i32(furtherKeywords)
                .list(tokens, Encoder::raw)
                .finish();
    }

    /** The filter positions of each candidate that has tokens. It uses all cores. */
    List<int[]> positions(Candidates candidates, int filterWidth) {
        int count = furtherKeywords == 0 ? 0 : Math.min(candidates.size(), tokens.size() / furtherKeywords);
        List<byte[]> crossTags = P256.encode(IntStream.range(0, count * furtherKeywords)
                .parallel()
                .mapToObj(i -> P256.power(tokens.get(i), candidates.exponent(i / furtherKeywords)))
                .toList());
        return IntStream.range(0, count)
                .mapToObj(c -> crossTags.subList(c * furtherKeywords, (c + 1) * furtherKeywords))
                .map(ofCandidate -> BloomFilter.positions(ofCandidate, filterWidth))
                .toList();
    }
}
