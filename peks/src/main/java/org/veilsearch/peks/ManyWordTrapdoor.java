package org.veilsearch.peks;

import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.tags.SlotScan;

/** Lets a server test many-word tags, past and future, for one keyword. Send it over a confidential channel. */
public final class ManyWordTrapdoor {
    private static final Format FORMAT = new Format("MWTD", 1, "many-word trapdoor");

    private final int[] t;

    ManyWordTrapdoor(int[] t) {
        this.t = t;
    }

    /** Reads what {@link #encode} wrote. */
    public static ManyWordTrapdoor decode(byte[] encoded) {
        return new ManyWordTrapdoor(FORMAT.decodeWithChecksum(encoded, WideSecretLattice::readPreimage));
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return WideSecretLattice.writePreimage(FORMAT.encoder(), t).finishWithChecksum();
    }

    /** Whether the tag has this keyword. It reads the whole tag, unlike a {@link ManyWordScanner}. */
    public boolean test(ManyWordTag tag) {
        byte[] expected = expectedSlot(tag);
        byte[] slots = tag.slots();
        int allBeyond = -1;
        for (int start = 0; start < slots.length; start += expected.length) {
            int distance = 0;
            for (int j = 0; j < expected.length; j++) {
                byte difference = (byte) (slots[start + j] - expected[j]);
                distance += difference * difference;
            }
            allBeyond &= SlotScan.MAX_DISTANCE - distance;
        }
        return allBeyond >= 0;
    }

    /** The window of u t, rounded to bytes. The keyword's slot is that, plus noise. */
    byte[] expectedSlot(ManyWordTag tag) {
        int[] u = tag.u();
        byte[] expected = new byte[SlotScan.SLOT_BYTES];
        for (int j = 0; j < expected.length; j++) {
            int coefficient = j * (u.length / expected.length);
            int sum = 1 << 23;
            for (int i = 0; i < u.length; i++) {
                sum += i <= coefficient ? u[i] * t[coefficient - i] : -u[i] * t[u.length + coefficient - i];
            }
            expected[j] = (byte) (sum >> 24);
        }
        return expected;
    }

    int[] coefficients() {
        return t;
    }
}
