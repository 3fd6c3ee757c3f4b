package org.veilsearch.search;

import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;

/** How often, at most, a candidate of OXT or HXT that lacks a keyword seems to have it. */
public enum FalseMatchRate {
    /** The default. A pair has 30 positions in the filter, and an HXT index about 770 bytes for it. */
    ONE_IN_A_BILLION(30),

    /**
     * The rate of the HXT paper, with 20 positions and about 540 bytes. A search with 100,000 candidates then errs up
     * to one time in ten.
     */
    ONE_IN_A_MILLION(20);

    private final int hashes;

    FalseMatchRate(int hashes) {
        this.hashes = hashes;
    }

    /** Keys and indexes of version 1 do not name their rate. */
    static FalseMatchRate read(Decoder in) {
        return in.version() == 1 ? ONE_IN_A_MILLION : in.parameterSet(values(), FalseMatchRate::hashes);
    }

    Encoder writeTo(Encoder out) {
        return out.parameterSet(hashes);
    }

    /** The filter positions of one cross tag. */
    int hashes() {
        return hashes;
    }
}
