package org.veilsearch.peks;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.FixedGaussian;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.tags.SlotScan;

/**
 * One ring-LWE sample u = r h + e1, rounded to 32 bits, and a slot of 16 bytes for each keyword: a noisy window of
 * r H(keyword). Random slots pad it to 64, 128, and so on up to 2,048.
 *
 * <p>An honest tag misses its own keyword with a probability under 2^-50, and matches another with at most 2^-44. A
 * dishonest sender can make a tag that matches every trapdoor, so a match is a hint to be confirmed.
 */
public final class ManyWordTag {
    /** The most keywords of one document, in four tags or in one {@link KeywordWrap}. */
    public static final int MAX_DOCUMENT_KEYWORDS = 8192;

    // A server with other keywords' trapdoors learns noisy equations in r and e1. These three constants together keep
    // enough of both hidden, with almost nothing to spare: docs/many-word-tag.md has the argument.
    static final int MAX_SLOTS = SlotScan.MAX_SLOTS;
    static final double SECRET_WIDTH = 12;
    static final double SLOT_WIDTH = 256.0 / 120;

    private static final Format FORMAT = new Format("MWTG", 1, "many-word tag");
    private static final FixedGaussian SECRETS = new FixedGaussian(SECRET_WIDTH);

    private final int[] u;
    private final byte[] slots;

    private ManyWordTag(int[] u, byte[] slots) {
        this.u = u;
        this.slots = slots;
    }

    /** The names are distinct, and fit one tag. */
    static ManyWordTag of(WidePublicLattice lattice, List<byte[]> names, RandomStream random) {
        long[] r = WideRing.transform(SECRETS.sample(random, WideRing.DEGREE));
        long[] exact = lattice.timesHPlus(r, SECRETS.sample(random, WideRing.DEGREE));
        int[] u = new int[WideRing.DEGREE];
        for (int i = 0; i < u.length; i++) {
            u[i] = (int) (long) Math.rint((double) exact[i] * (0x1p32 / (double) WideRing.Q));
        }
        PointWindows windows = new PointWindows(lattice, r, SlotScan.SLOT_BYTES);
        byte[][] slots = new byte[slotsFor(names.size())][];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = i < names.size()
                    ? noisySlot(windows.of(names.get(i)), random)
                    : random.nextBytes(SlotScan.SLOT_BYTES);
        }
        return new ManyWordTag(u, sortedAndJoined(slots));
    }

    /** The slots, padding included, of all the tags of a document with so many keywords. */
    static int slotsFor(int keywords) {
        int full = Math.max(0, keywords - 1) / MAX_SLOTS * MAX_SLOTS;
        return full + Math.max(SlotScan.MIN_SLOTS, 2 * Integer.highestOneBit(keywords - full - 1));
    }

    static void requireCount(int keywords) {
        if (keywords > MAX_DOCUMENT_KEYWORDS) {
            throw new IllegalArgumentException("A document has up to " + MAX_DOCUMENT_KEYWORDS + " keywords, not "
                    + keywords + "; leave some out");
        }
    }

    /** The order of unsigned strings says nothing of which slots are padding. */
    static byte[] sortedAndJoined(byte[][] slots) {
        Arrays.sort(slots, Arrays::compareUnsigned);
        ByteBuffer joined = ByteBuffer.allocate(slots.length * slots[0].length);
        Arrays.stream(slots).forEach(joined::put);
        return joined.array();
    }

    /** Reads what {@link #encode} wrote. */
    public static ManyWordTag decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, in -> {
            int[] u = new int[WideRing.DEGREE];
            in.view((long) u.length * Integer.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asIntBuffer()
                    .get(u);
            int count = in.remaining() / SlotScan.SLOT_BYTES;
            in.require(SlotScan.isSlotCount(count), "it has no proper number of slots");
            return new ManyWordTag(u, in.raw(count * SlotScan.SLOT_BYTES));
        });
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        ByteBuffer words = ByteBuffer.allocate(u.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        words.asIntBuffer().put(u);
        return FORMAT.encoder().raw(words.array()).raw(slots).finishWithChecksum();
    }

    /** How many keywords it has room for. */
    public int slotCount() {
        return slots.length / SlotScan.SLOT_BYTES;
    }

    int[] u() {
        return u;
    }

    byte[] slots() {
        return slots;
    }

    /** Box-Muller gives two independent real Gaussians at a time. */
    private static byte[] noisySlot(long[] window, RandomStream random) {
        byte[] slot = new byte[window.length];
        for (int j = 0; j < slot.length; j += 2) {
            double uniform = ((double) (random.nextLong() >>> 1) + 0.5) * 0x1p-63;
            double radius = SLOT_WIDTH * Math.sqrt(-2 * Math.log(uniform));
            double angle = (double) random.nextLong() * (Math.PI * 0x1p-63);
            slot[j] = rounded(window[j], radius * Math.cos(angle));
            slot[j + 1] = rounded(window[j + 1], radius * Math.sin(angle));
        }
        return slot;
    }

    private static byte rounded(long x, double noise) {
        return (byte) (int) Math.rint((double) x * (256 / (double) WideRing.Q) + noise);
    }
}
