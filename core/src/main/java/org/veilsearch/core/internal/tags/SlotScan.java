package org.veilsearch.core.internal.tags;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.ring.WindowScan;

/**
 * Finds the tags with a slot near the window of u t, for several probes t in one pass. The window is the top byte,
 * rounded, of every 128th coefficient modulo x^2048 + 1 and 2^32. A slot is near if the squares of its 16 differences,
 * each a signed byte, sum to at most 640. It leaves a tag once no slot can be, so its time depends on the data.
 *
 * <p>A tag's front is u, in little-endian words, and the first 4 bytes of each slot. Its back is the other 12 of each. A
 * probe is laid out so that coefficient k of u t is the dot product of u with its entries from 1920 - k on. Thread-safe.
 */
public final class SlotScan {
    public static final int SLOT_BYTES = 16;
    public static final int MIN_SLOTS = 64;
    public static final int MAX_SLOTS = 2048;
    public static final int MAX_DISTANCE = 640;

    // A tag's place is three numbers: where its front starts, where its back starts, and how many slots it has.
    public static final int FRONT = 0;
    public static final int BACK = 1;
    public static final int SLOTS = 2;
    public static final int PLACE_INTS = 3;

    static final int DEGREE = PointFold.DEGREE;
    static final int HEAD_BYTES = 4;
    static final int BACK_BYTES = SLOT_BYTES - HEAD_BYTES;
    static final int SPACING = DEGREE / SLOT_BYTES;
    static final int PROBE_LENGTH = 2 * DEGREE - SPACING;

    /** Bounds a native call, during which the collector may have to wait. */
    private static final int TESTS_PER_CALL = 4096;

    private final Kernel form;
    private final int formNumber;
    private final int probeCount;
    private final ByteBuffer probes;

    public SlotScan(List<int[]> polynomials, Kernel form) {
        this.form = form;
        this.formNumber = NativeTags.numberOf(form);
        this.probeCount = polynomials.size();
        this.probes = WindowScan.allocate(Math.multiplyExact(probeCount, PROBE_LENGTH * Integer.BYTES))
                .order(ByteOrder.nativeOrder());
        for (int[] t : polynomials) {
            if (t.length != DEGREE) {
                throw new IllegalArgumentException("Expected " + DEGREE + " coefficients, got " + t.length);
            }
            for (int index = DEGREE - SPACING; index > -DEGREE; index--) {
                probes.putInt(index >= 0 ? t[index] : -t[DEGREE + index]);
            }
        }
        probes.flip();
    }

    public static boolean isSlotCount(int slots) {
        return slots >= MIN_SLOTS && slots <= MAX_SLOTS && Integer.bitCount(slots) == 1;
    }

    public static int frontBytes(int slots) {
        return DEGREE * Integer.BYTES + slots * HEAD_BYTES;
    }

    public static int backBytes(int slots) {
        return slots * BACK_BYTES;
    }

    public static byte[] front(int[] u, byte[] slots) {
        ByteBuffer front = ByteBuffer.allocate(frontBytes(slots.length / SLOT_BYTES));
        front.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(u);
        front.position(DEGREE * Integer.BYTES);
        for (int start = 0; start < slots.length; start += SLOT_BYTES) {
            front.put(slots, start, HEAD_BYTES);
        }
        return front.array();
    }

    public static byte[] back(byte[] slots) {
        ByteBuffer back = ByteBuffer.allocate(backBytes(slots.length / SLOT_BYTES));
        for (int start = 0; start < slots.length; start += SLOT_BYTES) {
            back.put(slots, start + HEAD_BYTES, BACK_BYTES);
        }
        return back.array();
    }

    /** For each probe, which of the places of a direct buffer have a matching tag. Runs on the calling thread. */
    public List<BitSet> scan(ByteBuffer tags, int[] places) {
        if (!tags.isDirect() || places.length % PLACE_INTS != 0) {
            throw new IllegalArgumentException("Expected a direct buffer, and whole places");
        }
        List<BitSet> found = Stream.generate(BitSet::new).limit(probeCount).toList();
        int tagCount = places.length / PLACE_INTS;
        int tagsPerCall = 1 + TESTS_PER_CALL / Math.max(1, probeCount);
        for (int first = 0; first < tagCount; first += tagsPerCall) {
            int count = Math.min(tagsPerCall, tagCount - first);
            int[] part = Arrays.copyOfRange(places, first * PLACE_INTS, (first + count) * PLACE_INTS);
            requireInside(tags, part);
            byte[] matches = new byte[count * probeCount];
            if (form == Kernel.JAVA) {
                JavaSlotScan.scan(tags, part, probes.asIntBuffer(), matches);
            } else {
                NativeTags.slotScan(formNumber, matches, tags, part, count, probes, probeCount);
            }
            for (int i = 0; i < matches.length; i++) {
                if (matches[i] != 0) {
                    found.get(i / count).set(first + i % count);
                }
            }
        }
        return found;
    }

    private static void requireInside(ByteBuffer tags, int[] places) {
        for (int at = 0; at < places.length; at += PLACE_INTS) {
            int slots = places[at + SLOTS];
            if (!isSlotCount(slots)) {
                throw new IllegalArgumentException("A tag cannot have " + slots + " slots");
            }
            Objects.checkFromIndexSize(places[at + FRONT], frontBytes(slots), tags.limit());
            Objects.checkFromIndexSize(places[at + BACK], backBytes(slots), tags.limit());
        }
    }
}
