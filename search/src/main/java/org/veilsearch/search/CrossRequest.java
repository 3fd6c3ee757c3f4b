package org.veilsearch.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.curve.P256;

/** The first message of OXT and HXT: the rarest keyword's tag, and a token for each candidate and further keyword. */
record CrossRequest(byte[] tag, int furtherKeywords, byte[] tokens) {
    static final Format FORMAT = new Format("XTRQ", 1, "search request");

    static CrossRequest decode(byte[] encoded) {
        return FORMAT.decode(encoded, in -> {
            CrossRequest request = new CrossRequest(
                    in.raw(TSet.TAG_BYTES),
                    in.i32(0, Integer.MAX_VALUE),
                    in.raw(in.count(P256.POINT_BYTES) * P256.POINT_BYTES));
            int tokens = request.tokenCount();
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
                .i32(tokenCount())
                .raw(tokens)
                .finish();
    }

    int tokenCount() {
        return tokens.length / P256.POINT_BYTES;
    }

    /** The filter positions of each candidate that has tokens: distinct and ascending. It uses all cores. */
    List<int[]> positions(Candidates candidates, FilterShape shape) {
        int count = furtherKeywords == 0 ? 0 : Math.min(candidates.size(), tokenCount() / furtherKeywords);
        byte[] digests = FilterShape.digests(crossTags(candidates, count * furtherKeywords));
        List<int[]> positions = new ArrayList<>();
        int perCandidate = furtherKeywords * shape.hashes();
        while (positions.size() < count) {
            int more = Math.min(count - positions.size(), Math.max(1, FilterShape.TAGS_AT_ONCE / furtherKeywords));
            int[] all = shape.positions(digests, positions.size() * furtherKeywords, more * furtherKeywords);
            for (int at = 0; at < all.length; at += perCandidate) {
                positions.add(SortedInts.distinct(Arrays.copyOfRange(all, at, at + perCandidate)));
            }
        }
        return positions;
    }

    private byte[] crossTags(Candidates candidates, int count) {
        byte[] exponents = new byte[count * P256.SCALAR_BYTES];
        for (int i = 0; i < count; i++) {
            candidates.copyExponent(i / furtherKeywords, exponents, i * P256.SCALAR_BYTES);
        }
        try {
            return CrossKeys.CURVE.powers(Arrays.copyOf(tokens, count * P256.POINT_BYTES), exponents);
        } catch (P256.BadPointException e) {
            throw FORMAT.damaged("a token is not a point of P-256");
        } catch (P256.BadScalarException e) {
            throw TSet.FORMAT.damaged("an exponent is out of range");
        }
    }
}
