package org.veilsearch.peks;

import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;

/**
 * A data key that the key of any one of a document's keywords opens: one ring-LWE sample, a masked slot of 40 bytes for
 * each keyword, padding as in a {@link ManyWordTag}, and a check of the key. Without such a key it hides the keywords too.
 */
public final class KeywordWrap {
    static final int NIBBLES = 2 * Primitives.KEY_BYTES;
    static final int LEVEL_BITS = 5;
    static final int LEVELS = 1 << LEVEL_BITS;
    static final int SLOT_BYTES = NIBBLES * LEVEL_BITS / Byte.SIZE;
    static final Format FORMAT = new Format("KWRP", 1, "keyword wrap");

    private final long[] u;
    private final byte[] slots;
    private final byte[] check;

    KeywordWrap(long[] u, byte[] slots, byte[] check) {
        this.u = u;
        this.slots = slots;
        this.check = check;
    }

    /** Reads what {@link #encode} wrote. */
    public static KeywordWrap decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, in -> {
            long[] u = WideRing.read(in);
            int count = (in.remaining() - Primitives.KEY_BYTES) / SLOT_BYTES;
            in.require(count >= 1 && count <= ManyWordTag.MAX_DOCUMENT_KEYWORDS, "it has no proper number of slots");
            return new KeywordWrap(u, in.raw(count * SLOT_BYTES), in.raw(Primitives.KEY_BYTES));
        });
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return FORMAT.encoder().raw(WideRing.pack(u)).raw(slots).raw(check).finishWithChecksum();
    }

    long[] u() {
        return u;
    }

    byte[] slots() {
        return slots;
    }

    byte[] check() {
        return check;
    }
}
