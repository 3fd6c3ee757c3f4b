package org.veilsearch.search;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/**
 * The second request of HXT's checked exchange. A candidate has the digests of its cross tags, which name filter
 * positions, and the parts of an {@link ShveToken} for ones at all of them. Each array goes by candidate.
 */
record ProbeRequest(int keywords, byte[] digests, byte[] maskedProofs, byte[] nonces, byte[] checks) {
    static final Format FORMAT = new Format("HXPR", 1, "list of filter probes");
    static final Format ANSWER = new Format("HXSU", 1, "list of filter sums");

    /** It bounds the memory for one candidate. */
    static final int MAX_KEYWORDS = 4096;

    static final int BLOCK = Primitives.BLOCK_BYTES;

    static ProbeRequest decode(byte[] encoded) {
        return FORMAT.decode(encoded, in -> {
            int keywords = in.i32(1, MAX_KEYWORDS);
            int candidates = in.count(keywords * FilterShape.DIGEST_BYTES);
            return new ProbeRequest(
                    keywords,
                    in.raw(candidates * keywords * FilterShape.DIGEST_BYTES),
                    in.raw(candidates * BLOCK),
                    in.raw(candidates * ShveToken.NONCE_BYTES),
                    in.raw(candidates * ShveToken.CHECK_BYTES));
        });
    }

    byte[] encode() {
        return FORMAT.encoder()
                .i32(keywords)
                .i32(candidates())
                .raw(digests)
                .raw(maskedProofs)
                .raw(nonces)
                .raw(checks)
                .finish();
    }

    int candidates() {
        return maskedProofs.length / BLOCK;
    }

    int answerBytes() {
        return candidates() * (keywords + 1) * BLOCK;
    }

    /** The sum of each keyword's cells, and then for each candidate its token's proof, or zeros if it does not match. */
    byte[] answer(ShveVector filter, FilterShape shape) {
        Encoder answer = ANSWER.encoder();
        ByteBuffer unmasked = ByteBuffer.allocate(maskedProofs.length);
        record Sums(byte[] byKeyword, byte[] byCandidate) {}
        for (Sums sums : Probes.inBatches(shape, digests, keywords, probes -> {
            byte[] cells = filter.cellsAt(probes.positions());
            return new Sums(probes.sumsByKeyword(cells), probes.sumsByCandidate(cells));
        })) {
            answer.raw(sums.byKeyword);
            unmasked.put(sums.byCandidate);
        }
        byte[] proofs = unmasked.array();
        Blocks.xor(maskedProofs, 0, proofs, 0, proofs.length);
        byte[] found = ShveToken.checks(nonces, proofs);
        for (int c = 0; c < candidates(); c++) {
            int from = c * ShveToken.CHECK_BYTES;
            int to = from + ShveToken.CHECK_BYTES;
            if (!Arrays.equals(found, from, to, checks, from, to)) {
                Arrays.fill(proofs, c * BLOCK, (c + 1) * BLOCK, (byte) 0);
            }
        }
        return answer.raw(proofs).finish();
    }
}
