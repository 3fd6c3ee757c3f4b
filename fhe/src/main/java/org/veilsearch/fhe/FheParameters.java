package org.veilsearch.fhe;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;

/**
 * A parameter set. Security figures are classical estimates for the weakest problem, in the MATZOV cost model. Later
 * releases may add sets.
 */
@SuppressWarnings("ImmutableEnumChecker") // The fields are records of numbers.
public enum FheParameters {
    /** The default, and our own: LWE with n = 690 and q = 2^16, about 133 bits. A gate fails under 2^-70. */
    F(1, new VectorSpace(690, 65536, true), 3.2, 690, new Ladder(5, 11, 5), new Ladder(11, 3, 8)),

    /** The paper's LWE set, for reproduction only: n = 610, q = 92683, about 119 bits. */
    PAPER_L_WEAK(2, new VectorSpace(610, 92683, true), 4.39, 140, new Ladder(1, 8, 7), new Ladder(1, 3, 11)),

    /** The paper's matrix-NTRU set: n = 800, q = 131071, about 132 bits. */
    PAPER_M(3, new VectorSpace(800, 131071, false), 0, 750, new Ladder(1, 8, 7), new Ladder(1, 3, 11));

    private static final Ladder LATE_LADDER = new Ladder(1, 16, 5);

    private final int id;
    private final VectorSpace space;
    private final double lweDeviation;
    private final int earlyPositions;
    private final Ladder earlyLadder;
    private final Ladder switchLadder;

    FheParameters(
            int id,
            VectorSpace space,
            double lweDeviation,
            int earlyPositions,
            Ladder earlyLadder,
            Ladder switchLadder) {
        this.id = id;
        this.space = space;
        this.lweDeviation = lweDeviation;
        this.earlyPositions = earlyPositions;
        this.earlyLadder = earlyLadder;
        this.switchLadder = switchLadder;
    }

    VectorSpace space() {
        return space;
    }

    /** Of a real normal sample, before it is rounded. */
    double lweDeviation() {
        return lweDeviation;
    }

    /** For each entry of the secret vector, the rungs of its bootstrapping key. */
    List<int[]> rotationRungs() {
        List<int[]> ladders = new ArrayList<>(Collections.nCopies(earlyPositions, earlyLadder.rungs()));
        ladders.addAll(Collections.nCopies(space.dimension() - earlyPositions, LATE_LADDER.rungs()));
        return ladders;
    }

    /** A binary entry needs one vector ciphertext. A ternary one needs two, for 1 and for -1. */
    int keysPerPosition() {
        return space.isLwe() ? 1 : 2;
    }

    Ladder switchLadder() {
        return switchLadder;
    }

    /** Whether the key switch is under f' in place of f = 1 + 4f'. Being smaller, f' lets the ladder be shorter. */
    boolean switchesUnderTernary() {
        return this == F;
    }

    Encoder writeTo(Encoder out) {
        return out.parameterSet(id);
    }

    static FheParameters read(Decoder in) {
        return in.parameterSet(values(), set -> set.id);
    }
}
