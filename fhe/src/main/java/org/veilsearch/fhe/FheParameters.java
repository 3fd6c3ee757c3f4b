package org.veilsearch.fhe;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.ring.NgsBlockTable;

/**
 * A parameter set. Security figures are classical estimates for the weakest problem, in the MATZOV cost model. Later
 * releases may add sets.
 */
@SuppressWarnings("ImmutableEnumChecker") // The fields are records of numbers.
public enum FheParameters {
    /** Our own, in the paper's ring: LWE with n = 690 and q = 2^16, about 133 bits. A gate fails under 2^-70. */
    F(1, new VectorSpace(690, 65536, true), 3.2, 690, new Ladder(5, 11, 5), new Ladder(11, 3, 8)),

    /** The paper's LWE set, for reproduction only: n = 610, q = 92683, about 119 bits. */
    PAPER_L_WEAK(2, new VectorSpace(610, 92683, true), 4.39, 140, new Ladder(1, 8, 7), new Ladder(1, 3, 11)),

    /** The paper's matrix-NTRU set: n = 800, q = 131071, about 132 bits. */
    PAPER_M(3, new VectorSpace(800, 131071, false), 0, 750, new Ladder(1, 8, 7), new Ladder(1, 3, 11)),

    /**
     * The default, and our own: a ring with Q near 2^24 and wide noise, and LWE with n = 780, q = 2^16 and a block-binary
     * secret. It has about 137 bits, and a gate fails under 2^-128. Only this set has a public key.
     */
    G(4, new VectorSpace(780, 65536, true), 3.2, 260, new Ladder(51, 24, 4), new Ladder(21, 5, 5));

    private static final Ladder LATE_LADDER = new Ladder(1, 16, 5);
    private static final VectorSpace UNDER_THE_RING_KEY = new VectorSpace(NgsRing.DEGREE, 65536, true);

    private final int id;
    private final VectorSpace space;
    private final double lweDeviation;
    private final int earlySteps;
    private final Ladder earlyLadder;
    private final Ladder switchLadder;

    FheParameters(
            int id, VectorSpace space, double lweDeviation, int earlySteps, Ladder earlyLadder, Ladder switchLadder) {
        this.id = id;
        this.space = space;
        this.lweDeviation = lweDeviation;
        this.earlySteps = earlySteps;
        this.earlyLadder = earlyLadder;
        this.switchLadder = switchLadder;
    }

    NgsRing ring() {
        return this == G ? NgsRing.WIDE : NgsRing.NARROW;
    }

    /** Of the base scheme, whose ciphertexts a blind rotation takes. */
    VectorSpace space() {
        return space;
    }

    /** Of the bits between gates. */
    VectorSpace bitSpace() {
        return switchesFirst() ? UNDER_THE_RING_KEY : space;
    }

    /** Whether a bootstrap starts with the key switch, so that bits rest under the ring's secret. */
    boolean switchesFirst() {
        return this == G;
    }

    /** A public key encrypts under the ring's secret, so bits must rest there. */
    boolean hasPublicKey() {
        return switchesFirst();
    }

    /** So many entries of the secret vector have at most one 1 among them, and make one step of a blind rotation. */
    int blockLength() {
        return this == G ? NgsBlockTable.KEYS : 1;
    }

    /** Whether a parity with the noise of four inputs fails no more often than a majority of three. */
    boolean hasWideParities() {
        return this == G;
    }

    /** Of a real normal sample, before it is rounded. */
    double lweDeviation() {
        return lweDeviation;
    }

    /** For each step of a blind rotation, the rungs of its bootstrapping key. */
    List<int[]> rotationRungs() {
        List<int[]> ladders = new ArrayList<>(Collections.nCopies(earlySteps, earlyLadder.rungs()));
        ladders.addAll(Collections.nCopies(space.dimension() / blockLength() - earlySteps, LATE_LADDER.rungs()));
        return ladders;
    }

    /** A binary entry needs one vector ciphertext. A ternary one needs two, for 1 and for -1. */
    int keysPerStep() {
        return space.isLwe() ? blockLength() : 2;
    }

    Ladder switchLadder() {
        return switchLadder;
    }

    /** Whether the key switch is under f' in place of f = 1 + 4f'. Being smaller, f' lets the ladder be shorter. */
    boolean switchesUnderTernary() {
        return this == F || this == G;
    }

    Encoder writeTo(Encoder out) {
        return out.parameterSet(id);
    }

    static FheParameters read(Decoder in) {
        return in.parameterSet(values(), set -> set.id);
    }
}
