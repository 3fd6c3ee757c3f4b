package org.veilsearch.peks;

import java.util.Arrays;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.ring.WindowScan;

/**
 * An encryption of zero to the keyword: all of A, and the top 4 bits of 128 coefficients of B.
 *
 * <p>An honest tag matches another keyword with probability 2^-128. A dishonest sender can make a tag that matches
 * every trapdoor, in this form as in the paper's, so a match is a hint to be confirmed.
 */
public final class CompactTag {
    private static final Format FORMAT = new Format("PKTC", 1, "PEKS tag");
    private static final int LEVELS = 1 << WindowScan.TARGET_BITS;

    private final NtruParameters parameters;
    private final int[] a;
    private final int[] roundedB;

    private CompactTag(NtruParameters parameters, int[] a, int[] roundedB) {
        this.parameters = parameters;
        this.a = a;
        this.roundedB = roundedB;
    }

    static CompactTag of(RingCiphertext zero) {
        int[] kept = Arrays.copyOf(zero.b(), WindowScan.CHECKS);
        return new CompactTag(
                zero.parameters(), zero.a(), rescale(kept, zero.parameters().modulus(), LEVELS));
    }

    /** Reads what {@link #encode} wrote. */
    public static CompactTag decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, in -> {
            NtruParameters parameters = NtruParameters.read(in);
            return new CompactTag(
                    parameters,
                    parameters.readPolynomial(in),
                    in.packed(WindowScan.CHECKS, WindowScan.TARGET_BITS, LEVELS));
        });
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return parameters
                .writeTo(FORMAT.encoder())
                .packed(a, parameters.modulusBits())
                .packed(roundedB, WindowScan.TARGET_BITS)
                .finishWithChecksum();
    }

    /** The parameter set of its key. */
    public NtruParameters parameters() {
        return parameters;
    }

    /** Reads every coefficient, wherever the first miss is. */
    boolean matches(Preimage trapdoor) {
        int outside = 0;
        for (int phase : phases(trapdoor)) {
            outside |= parameters.modulus() / 4 - Math.abs(phase);
        }
        return outside >= 0;
    }

    int[] phases(Preimage trapdoor) {
        return trapdoor.phases(new RingCiphertext(parameters, a, rescale(roundedB, LEVELS, parameters.modulus())));
    }

    /** With A scaled to a power of two, each coefficient of A t is a dot product that needs no reduction. */
    byte[] toRow() {
        return WindowScan.row(rescale(a, parameters.modulus(), 1 << WindowScan.VALUE_BITS), roundedB);
    }

    /** Each value times to / from, rounded, modulo to. */
    private static int[] rescale(int[] values, int from, int to) {
        double factor = (double) to / from;
        int[] scaled = new int[values.length];
        for (int i = 0; i < values.length; i++) {
            int rounded = (int) (values[i] * factor + 0.5);
            scaled[i] = rounded & ((rounded - to) >> 31);
        }
        return scaled;
    }
}
