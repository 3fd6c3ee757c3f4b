package org.veilsearch.fhe;

import static org.veilsearch.fhe.NgsRing.DEGREE;

import java.util.Arrays;
import java.util.List;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.ring.RowTable;

/** One half of a bootstrap, and its key: each coefficient of the ring's secret times each rung, in the base scheme. */
final class KeySwitch {
    private final VectorSpace space;
    private final int[] rungs;
    private final RowTable rows;

    KeySwitch(FheParameters parameters, Decoder in, Kernel form) {
        this.space = parameters.space();
        this.rungs = parameters.switchLadder().rungs();
        int height = rungs.length * DEGREE;
        this.rows = new RowTable(space.modulus(), height, space.length(), KeyRows.read(in, space, height), form);
    }

    static void writeKey(
            Encoder out, FheParameters parameters, BaseSecret secret, RingSecret ring, RandomStream random) {
        int[] weights = ring.extractionWeights(parameters.switchesUnderTernary());
        int[] phases = Arrays.stream(parameters.switchLadder().rungs())
                .flatMap(rung -> Arrays.stream(weights).map(weight -> weight * rung))
                .toArray();
        secret.writeRows(out, phases, random);
    }

    /** For each {@link Extraction}, or sum of them, a ciphertext of the base scheme with the same phase. */
    List<int[]> apply(List<int[]> vectors) {
        int q = space.modulus();
        byte[] digits = new byte[vectors.size() * rungs.length * DEGREE];
        double[] rest = new double[DEGREE];
        int at = 0;
        for (int[] vector : vectors) {
            for (int k = 0; k < DEGREE; k++) {
                // Centred, and negated as in the phase.
                rest[k] = (q & ((q / 2 - vector[k]) >> 31)) - vector[k];
            }
            for (int rung : rungs) {
                // Rungs are odd, so there are no ties for the reciprocal's error to tip.
                double reciprocal = 1.0 / rung;
                for (int k = 0; k < DEGREE; k++) {
                    double digit = Math.rint(rest[k] * reciprocal);
                    rest[k] -= digit * rung;
                    digits[at++] = (byte) digit;
                }
            }
        }
        int[][] sums = rows.sums(digits);
        for (int i = 0, b = space.dimension(); space.isLwe() && i < sums.length; i++) {
            sums[i][b] = space.reduce((long) sums[i][b] + vectors.get(i)[DEGREE]);
        }
        return Arrays.asList(sums);
    }
}
