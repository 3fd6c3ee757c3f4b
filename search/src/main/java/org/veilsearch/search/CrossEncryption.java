package org.veilsearch.search;

import java.nio.IntBuffer;
import java.util.List;
import java.util.Map;
import org.veilsearch.core.internal.curve.P256;
import org.veilsearch.core.internal.random.RandomStream;

/** The set-up that OXT and HXT share: the entries of the T-set, and every pair's cross tag. It uses all cores. */
final class CrossEncryption {
    private static final int SCALAR = P256.SCALAR_BYTES;

    private final CrossKeys keys;
    private final BloomFilter filter;

    private final DocumentScalars documentScalars;

    private CrossEncryption(CrossKeys keys, Postings postings, BloomFilter filter) {
        this.keys = keys;
        this.filter = filter;
        this.documentScalars = new DocumentScalars(keys, postings);
    }

    /** Returns the T-set, and adds the cross tags to the filter. */
    static Setup<TSetKey> run(CrossKeys keys, Postings postings, BloomFilter filter) {
        List<TaggedLists> batches =
                TaggedLists.batches(postings.lists().entrySet(), list -> list.getValue().length).parallelStream()
                        .map(new CrossEncryption(keys, postings, filter)::encrypt)
                        .toList();
        return keys.listKey().encrypt(batches, CrossKeys.ENTRY_BYTES, postings.paddedPairs());
    }

    private TaggedLists encrypt(List<Map.Entry<String, int[]>> lists) {
        List<byte[]> keywords =
                lists.stream().map(list -> Keywords.toBytes(list.getKey())).toList();
        int[] ends = TaggedLists.ends(lists, list -> list.getValue().length);
        int[] documents = shuffledDocuments(lists, ends[ends.length - 1]);
        byte[] xinds = documentScalars.of(documents);
        byte[] exponents = CrossKeys.CURVE.multiply(xinds, forEachPair(keys.keywordScalars(keywords), ends));
        filter.addAll(FilterShape.digests(CrossKeys.CURVE.powersOfGenerator(exponents)));
        byte[] blinded = CrossKeys.CURVE.divide(xinds, keys.blinders(keywords, ends));
        return new TaggedLists(
                keys.listKey().tags(keywords), ends, entries(keys.seal(keywords, ends, documents), blinded));
    }

    private static int[] shuffledDocuments(List<Map.Entry<String, int[]>> lists, int pairs) {
        RandomStream random = RandomStream.fresh();
        IntBuffer documents = IntBuffer.allocate(pairs);
        lists.forEach(list -> documents.put(SortedInts.shuffled(list.getValue(), random)));
        return documents.array();
    }

    private static byte[] forEachPair(byte[] keywordScalars, int[] ends) {
        byte[] scalars = new byte[ends[ends.length - 1] * SCALAR];
        for (int list = 0, pair = 0; list < ends.length; list++) {
            for (; pair < ends[list]; pair++) {
                Blocks.copy(keywordScalars, list * SCALAR, scalars, pair * SCALAR, SCALAR);
            }
        }
        return scalars;
    }

    private static byte[] entries(byte[] sealed, byte[] blinded) {
        int sealedBytes = CrossKeys.SEALED_NUMBER_BYTES;
        byte[] entries = new byte[sealed.length + blinded.length];
        for (int i = 0, at = 0; at < entries.length; i++, at += CrossKeys.ENTRY_BYTES) {
            Blocks.copy(sealed, i * sealedBytes, entries, at, sealedBytes);
            Blocks.copy(blinded, i * SCALAR, entries, at + sealedBytes, SCALAR);
        }
        return entries;
    }
}
