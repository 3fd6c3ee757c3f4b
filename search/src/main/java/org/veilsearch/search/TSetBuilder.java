package org.veilsearch.search;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.random.RandomStream;

/** One attempt at filling a {@link TSet}. It starts as random bytes, so that free slots look like used ones. */
final class TSetBuilder {
    private final RandomStream random = RandomStream.fresh();
    private final KeyStream stream = new KeyStream();
    private final byte[] salt = random.nextBytes(Primitives.BLOCK_BYTES);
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
    boolean add(byte[] tag, byte[] list) {
        int count = list.length / entryBytes;
        ByteBuffer derived = ByteBuffer.wrap(stream.start(tag, salt).next(count * TSet.derivedBytes(entryBytes)));
        byte[] target = buckets.array();
        for (int i = 0; i < count; i++) {
            int bucket = TSet.bucket(derived.getLong(), bucketCount);
            if (freeCounts[bucket] == 0) {
                return false;
            }
            int slot = takeSlot(bucket);
            int start = bucket * TSet.bucketBytes(entryBytes);
            buckets.putLong(start + slot * Long.BYTES, derived.getLong() ^ (i + 1 < count ? TSet.MORE_FOLLOWS : 0));
            int entry = start + TSet.LABELS_BYTES + slot * entryBytes;
            for (int j = 0; j < entryBytes; j++) {
                target[entry + j] = (byte) (list[i * entryBytes + j] ^ derived.get());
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

    private int takeSlot(int bucket) {
        int first = bucket * TSet.SLOTS;
        int chosen = first + random.nextInt(freeCounts[bucket]);
        int slot = slots[chosen];
        slots[chosen] = slots[first + --freeCounts[bucket]];
        return slot;
    }
}
