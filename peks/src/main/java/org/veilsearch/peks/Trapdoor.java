package org.veilsearch.peks;

import org.veilsearch.core.internal.codec.Format;

/** Lets a server test tags, past and future, for one keyword. Send it over a confidential channel. */
public final class Trapdoor {
    private static final Format FORMAT = new Format("PKTD", 1, "PEKS trapdoor");

    private final Preimage preimage;

    Trapdoor(Preimage preimage) {
        this.preimage = preimage;
    }

    /** Reads what {@link #encode} wrote. */
    public static Trapdoor decode(byte[] encoded) {
        return new Trapdoor(FORMAT.decodeWithChecksum(encoded, Preimage::read));
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return preimage.writeTo(FORMAT.encoder()).finishWithChecksum();
    }

    /** The parameter set of its key. */
    public NtruParameters parameters() {
        return preimage.parameters();
    }

    /** Whether the tag is for this keyword. It reads the whole tag, unlike a {@link TagScanner}. */
    public boolean test(CompactTag tag) {
        return tag.matches(preimage);
    }

    /** Whether the tag is for this keyword. */
    public boolean test(PaperTag tag) {
        return tag.matches(preimage);
    }

    Preimage preimage() {
        return preimage;
    }
}
