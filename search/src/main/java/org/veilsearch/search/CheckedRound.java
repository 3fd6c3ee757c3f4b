package org.veilsearch.search;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * The owner's side of the second round of HXT's checked exchange. The owner chooses the positions, and the server must
 * give each keyword's sum of cells. Less the sum for all ones, that is zero if the candidate has the keyword, and
 * otherwise a sum of the differences between a position's two cells. The server knows only one cell of each position,
 * so it can make neither from the other.
 *
 * <p>The owner so learns each keyword's outcome, and the server must not. Every sum of every candidate is therefore
 * checked in the same steps, and all faults end in one error. Were a dead candidate's sums skipped, the server could
 * spoil one and learn from the silence that another keyword had failed.
 */
final class CheckedRound {
    private static final int BLOCK = Primitives.BLOCK_BYTES;

    private final ShveKey filterKey;
    private final int[] documents;
    private final int keywords;
    private final byte[] proofs;
    private final List<Batch> batches;
    private final byte[] request;

    /** The documents are in the order of their list, which says nothing of their numbers. */
    CheckedRound(CrossKeys keys, ShveKey filterKey, FilterShape shape, int[] documents, List<String> further) {
        this.filterKey = filterKey;
        this.documents = documents;
        this.keywords = further.size();
        RandomStream random = RandomStream.fresh();
        this.proofs = random.nextBytes(documents.length * BLOCK);
        byte[] digests = FilterShape.digests(keys.crossPowers(keys.documentScalars(documents), further));
        ByteBuffer masked = ByteBuffer.allocate(proofs.length);
        this.batches = Probes.inBatches(shape, digests, keywords, probes -> {
            byte[] ones = filterKey.cells(probes.positions(), 1);
            return new Batch(probes, probes.sumsByCandidate(ones), probes.sumsByKeyword(ones));
        });
        batches.forEach(batch -> masked.put(batch.onesByCandidate));
        Blocks.xor(proofs, 0, masked.array(), 0, proofs.length);
        byte[] nonces = random.nextBytes(documents.length * ShveToken.NONCE_BYTES);
        this.request =
                new ProbeRequest(keywords, digests, masked.array(), nonces, ShveToken.checks(nonces, proofs)).encode();
    }

    byte[] request() {
        return request;
    }

    /** The documents that have all the keywords, ascending. */
    int[] matches(byte[] answer) {
        return ProbeRequest.ANSWER.decode(answer, in -> {
            byte[] sums = in.raw(documents.length * keywords * BLOCK);
            byte[] claimed = in.raw(proofs.length);
            long faults = subtractOnes(sums);
            int[] found = new int[documents.length];
            int count = 0;
            for (int c = 0; c < documents.length; c++) {
                long absent = 0;
                for (int at = c * keywords * BLOCK; at < (c + 1) * keywords * BLOCK; at += Long.BYTES) {
                    absent |= Blocks.word(sums, at);
                }
                long matched = ~Spans.whereSet(absent);
                for (int at = c * BLOCK; at < (c + 1) * BLOCK; at += Long.BYTES) {
                    faults |= Blocks.word(claimed, at) ^ (Blocks.word(proofs, at) & matched);
                }
                found[count] = documents[c];
                count -= (int) matched;
            }
            in.require(faults == 0, "it is not what the index holds");
            return SortedInts.distinct(Arrays.copyOf(found, count));
        });
    }

    /** Takes the sum for all ones off each sum. Returns zero if each then is one that the filter could give. */
    private long subtractOnes(byte[] sums) {
        int[] starts = new int[batches.size() + 1];
        for (int i = 0; i < batches.size(); i++) {
            starts[i + 1] = starts[i] + batches.get(i).onesByKeyword.length;
        }
        return IntStream.range(0, batches.size())
                .parallel()
                .mapToLong(i -> subtractOnes(batches.get(i), sums, starts[i]))
                .reduce(0, (some, others) -> some | others);
    }

    private long subtractOnes(Batch batch, byte[] sums, int at) {
        byte[] ones = filterKey.cells(batch.probes.positions(), 1);
        byte[] differences = filterKey.cells(batch.probes.positions(), 0);
        Blocks.xor(ones, 0, differences, 0, ones.length);
        byte[] rests = batch.onesByKeyword.clone();
        Blocks.xor(sums, at, rests, 0, rests.length);
        long faults = Spans.outside(differences, rests);
        System.arraycopy(rests, 0, sums, at, rests.length);
        return faults;
    }

    /** Some candidates' positions, and the sums of their cells if all were ones. */
    private record Batch(Probes probes, byte[] onesByCandidate, byte[] onesByKeyword) {}
}
