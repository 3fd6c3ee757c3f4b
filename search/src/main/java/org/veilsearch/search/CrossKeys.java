package org.veilsearch.search;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.crypto.Cipher;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.batch.AesBatch;
import org.veilsearch.core.internal.batch.Sha256Batch;
import org.veilsearch.core.internal.curve.P256;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

/**
 * The keys and algebra that OXT and HXT share. An entry of the T-set is the paper's (e, y), and e is one AES block that
 * holds the document's number, the entry's position and zeros, so that the server can neither forge nor move it.
 * Scalars and points come in batches, end to end.
 */
final class CrossKeys {
    /** Points travel uncompressed, which saves the server a square root for each. */
    static final P256 CURVE = P256.inNative(Kernel.active()).orElseGet(JavaP256::new);

    static final int SEALED_NUMBER_BYTES = Primitives.BLOCK_BYTES;
    static final int ENTRY_BYTES = SEALED_NUMBER_BYTES + P256.SCALAR_BYTES;

    private static final int BLOCKS_PER_SEED = P256.SEED_BYTES / Primitives.BLOCK_BYTES;

    private final SecretBytes secret;
    private final TSetKey listKey;

    CrossKeys(SecretBytes secret) {
        this.secret = secret;
        this.listKey = new TSetKey(Primitives.deriveKey(secret, "K_T"));
    }

    SecretBytes secret() {
        return secret;
    }

    TSetKey listKey() {
        return listKey;
    }

    /** The first message of a search, with the paper's xtokens. */
    CrossRequest request(String first, int count, List<String> further) {
        if (count < 0) {
            throw new IllegalArgumentException("A keyword cannot be in " + count + " documents");
        }
        byte[] tokens = further.isEmpty()
                ? new byte[0]
                : crossPowers(blinders(List.of(Keywords.toBytes(first)), count), further);
        return new CrossRequest(listKey.tag(first), further.size(), tokens);
    }

    /** The generator raised to each candidate's scalar times each keyword's, in an order of that candidate's own. */
    byte[] crossPowers(byte[] ofCandidates, List<String> keywords) {
        byte[] ofKeywords =
                keywordScalars(keywords.stream().map(Keywords::toBytes).toList());
        byte[] left = new byte[Math.multiplyExact(ofCandidates.length, keywords.size())];
        byte[] right = new byte[left.length];
        RandomStream random = RandomStream.fresh();
        for (int candidate = 0, at = 0; candidate < ofCandidates.length; candidate += P256.SCALAR_BYTES) {
            for (int keyword : Samplers.permutation(random, keywords.size())) {
                Blocks.copy(ofCandidates, candidate, left, at, P256.SCALAR_BYTES);
                Blocks.copy(ofKeywords, keyword * P256.SCALAR_BYTES, right, at, P256.SCALAR_BYTES);
                at += P256.SCALAR_BYTES;
            }
        }
        return CURVE.powersOfGenerator(CURVE.multiply(left, right));
    }

    /** The paper's e for each document of these keywords' lists, which end at the given places. */
    byte[] seal(List<byte[]> keywords, int[] ends, int[] documents) {
        ByteBuffer blocks = ByteBuffer.allocate(documents.length * SEALED_NUMBER_BYTES);
        for (int list = 0, start = 0; list < ends.length; start = ends[list++]) {
            for (int i = start; i < ends[list]; i++) {
                blocks.putInt(documents[i]).putInt(i - start).putLong(0);
            }
        }
        AesBatch.encrypt(blocks.array(), Sha256Batch.prf(secret, "K_S", keywords), ends);
        return blocks.array();
    }

    /** The documents of the entries, ascending. */
    int[] open(String keyword, List<Matches.Match> matches) {
        int[] documents = openInOrder(keyword, matches);
        Arrays.sort(documents);
        return documents;
    }

    /** The document of each entry, once that is seen to be the one at its position. */
    int[] openInOrder(String keyword, List<Matches.Match> matches) {
        ByteBuffer sealed = ByteBuffer.allocate(matches.size() * SEALED_NUMBER_BYTES);
        matches.forEach(match -> sealed.put(match.sealedNumber()));
        ByteBuffer blocks = ByteBuffer.allocate(sealed.capacity());
        SecretBytes key = Primitives.deriveKey(secret, "K_S", Keywords.toBytes(keyword));
        Primitives.apply(
                Primitives.aesBlocks(Cipher.DECRYPT_MODE, key), sealed.array(), sealed.capacity(), blocks.array());
        int[] documents = new int[matches.size()];
        for (int i = 0; i < documents.length; i++) {
            documents[i] = blocks.getInt();
            if (blocks.getInt() != matches.get(i).position() || blocks.getLong() != 0) {
                throw Matches.FORMAT.damaged("an entry is not one that this key wrote there");
            }
        }
        return documents;
    }

    /** The paper's z, for each position of these keywords' lists. */
    byte[] blinders(List<byte[]> keywords, int... ends) {
        return scalars("K_Z", keywords, ends);
    }

    byte[] keywordScalars(List<byte[]> keywords) {
        return oneScalarEach("K_X", keywords);
    }

    /** The paper's xind. */
    byte[] documentScalars(int[] documents) {
        return oneScalarEach(
                "K_I",
                Arrays.stream(documents)
                        .mapToObj(document -> ByteBuffer.allocate(Integer.BYTES)
                                .putInt(document)
                                .array())
                        .toList());
    }

    private byte[] oneScalarEach(String purpose, List<byte[]> inputs) {
        return scalars(purpose, inputs, IntStream.rangeClosed(1, inputs.size()).toArray());
    }

    private byte[] scalars(String purpose, List<byte[]> inputs, int[] ends) {
        int[] blockEnds = new int[ends.length];
        Arrays.setAll(blockEnds, i -> Math.multiplyExact(ends[i], BLOCKS_PER_SEED));
        byte[] keys = Sha256Batch.prf(secret, purpose, inputs);
        return CURVE.reduce(AesBatch.streams(keys, new byte[Primitives.BLOCK_BYTES], blockEnds));
    }
}
