package org.veilsearch.search;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Format;

/**
 * The server's half of a T-set. Thread-safe.
 *
 * <p>A bucket holds its slots' labels, then their masked entries. A label has 63 bits; the last bit, masked too, says
 * whether the list goes on. A keyword's tag keys a stream that gives each entry its bucket, its label and its mask.
 */
public final class TSet {
    static final Format FORMAT = new Format("TSET", 1, "T-set");
    static final int TAG_BYTES = 32;
    static final int MAX_ENTRY_BYTES = 4096;
    static final int MEAN_LOAD = 256;

    /** Six standard deviations above the mean: one bucket in 10^8 overflows. */
    static final int SLOTS = 352;

    static final int LABELS_BYTES = SLOTS * Long.BYTES;
    static final long MORE_FOLLOWS = 1;

    private static final int ENTRIES_PER_BATCH = 32;

    private final int entryBytes;
    private final int bucketCount;
    private final byte[] salt;
    private final ByteBuffer buckets;

    private TSet(Decoder in) {
        entryBytes = in.i32(1, MAX_ENTRY_BYTES);
        bucketCount = in.i32(1, Integer.MAX_VALUE);
        salt = in.raw(Primitives.BLOCK_BYTES);
        buckets = in.view((long) bucketCount * bucketBytes(entryBytes));
    }

    /** Uses the bytes in place. */
    public static TSet wrap(ByteBuffer encoded) {
        return FORMAT.decode(encoded, TSet::new);
    }

    /** The length of each entry. */
    public int entryBytes() {
        return entryBytes;
    }

    /** The entries of the tag's keyword, end to end. There are none for a keyword that has no list. */
    public byte[] retrieve(byte[] tag) {
        if (tag.length != TAG_BYTES) {
            throw new IllegalArgumentException("A T-set tag has " + TAG_BYTES + " bytes, not " + tag.length);
        }
        KeyStream stream = new KeyStream().start(tag, salt);
        ByteArrayOutputStream list = new ByteArrayOutputStream();
        byte[] entry = new byte[entryBytes];
        ByteBuffer derived = ByteBuffer.allocate(0);
        for (boolean more = true; more; ) {
            if (!derived.hasRemaining()) {
                derived = ByteBuffer.wrap(stream.next(ENTRIES_PER_BATCH * derivedBytes(entryBytes)));
            }
            int start = bucket(derived.getLong(), bucketCount) * bucketBytes(entryBytes);
            long label = derived.getLong();
            int slot = find(start, label);
            if (slot < 0) {
                if (list.size() > 0) {
                    throw FORMAT.damaged("a list breaks off");
                }
                break;
            }
            buckets.get(start + LABELS_BYTES + slot * entryBytes, entry);
            Blocks.xor(derived.array(), derived.position(), entry, 0, entryBytes);
            derived.position(derived.position() + entryBytes);
            list.writeBytes(entry);
            more = (buckets.getLong(start + slot * Long.BYTES) ^ label) == MORE_FOLLOWS;
        }
        return list.toByteArray();
    }

    static int bucketBytes(int entryBytes) {
        return LABELS_BYTES + SLOTS * entryBytes;
    }

    static int derivedBytes(int entryBytes) {
        return 2 * Long.BYTES + entryBytes;
    }

    static int bucket(long derived, int bucketCount) {
        return (int) ((derived >>> 1) % bucketCount);
    }

    private int find(int start, long label) {
        for (int slot = 0; slot < SLOTS; slot++) {
            if (((buckets.getLong(start + slot * Long.BYTES) ^ label) & ~MORE_FOLLOWS) == 0) {
                return slot;
            }
        }
        return -1;
    }
}
