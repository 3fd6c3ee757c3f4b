package org.veilsearch.search;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.batch.AesBatch;
import org.veilsearch.core.internal.random.RandomStream;

/** One attempt at filling a {@link TSet}. It starts as random bytes, so that free slots look like used ones. */
final class TSetBuilder {
    private static final int BLOCK = Primitives.BLOCK_BYTES;

    private final RandomStream random = RandomStream.fresh();
    private final byte[] salt = random.nextBytes(BLOCK);
    private final int entryBytes;
    private final int bucketCount;
    private final ByteBuffer buckets;

    /** For each bucket, its slots; the first of them are still free. */
    private final short[] slots;

    private final int[] freeCounts;

    TSetBuilder(int entryBytes, long capacity) {
        this.entryBytes = entryBytes;
        long wanted = Math.max(1, (capacity + TSet.MEAN_LOAD - 1) / TSet.MEAN_LOAD);
        this.buckets = ByteBuffer.wrap(random.nextBytes(Setup.checkedLength(wanted * TSet.bucketBytes(entryBytes))));
        this.bucketCount = (int) wanted;
        this.slots = new short[bucketCount * TSet.SLOTS];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = (short) (i % TSet.SLOTS);
        }
        this.freeCounts = new int[bucketCount];
        Arrays.fill(freeCounts, TSet.SLOTS);
    }

    /** False if a bucket overflowed, after which only a new builder, with its new salt, will do. */
    boolean addAll(TaggedLists lists) {
        int[] ends = lists.ends();
        int derivedBytes = TSet.derivedBytes(entryBytes);
        int[] blockEnds = new int[ends.length];
        for (int list = 0, start = 0, blocks = 0; list < ends.length; start = ends[list++]) {
            blocks += (Math.multiplyExact(ends[list] - start, derivedBytes) + BLOCK - 1) / BLOCK;
            blockEnds[list] = blocks;
        }
        byte[] derived = AesBatch.streams(lists.tags(), salt, blockEnds);
        for (int list = 0, entry = 0, at = 0; list < ends.length; at = blockEnds[list++] * BLOCK) {
            for (; entry < ends[list]; entry++, at += derivedBytes) {
                Blocks.xor(lists.entries(), entry * entryBytes, derived, at + 2 * Long.BYTES, entryBytes);
                if (!place(derived, at, entry + 1 < ends[list])) {
                    return false;
                }
            }
        }
        return true;
    }

    byte[] header() {
        return TSet.FORMAT.encoder().i32(entryBytes).i32(bucketCount).raw(salt).finish();
    }

    byte[] buckets() {
        return buckets.array();
    }

    /** Takes an entry's bucket, its label and the entry itself, masked, from this place on. */
    private boolean place(byte[] derived, int at, boolean moreFollows) {
        ByteBuffer words = ByteBuffer.wrap(derived);
        int bucket = TSet.bucket(words.getLong(at), bucketCount);
        if (freeCounts[bucket] == 0) {
            return false;
        }
        int slot = takeSlot(bucket);
        int start = bucket * TSet.bucketBytes(entryBytes);
        buckets.putLong(
                start + slot * Long.BYTES, words.getLong(at + Long.BYTES) ^ (moreFollows ? TSet.MORE_FOLLOWS : 0));
        System.arraycopy(
                derived,
                at + 2 * Long.BYTES,
                buckets.array(),
                start + TSet.LABELS_BYTES + slot * entryBytes,
                entryBytes);
        return true;
    }

    private int takeSlot(int bucket) {
        int first = bucket * TSet.SLOTS;
        int chosen = first + random.nextInt(freeCounts[bucket]);
        int slot = slots[chosen];
        slots[chosen] = slots[first + --freeCounts[bucket]];
        return slot;
    }
}
