package org.veilsearch.fhe;

import static org.veilsearch.fhe.NgsRing.DEGREE;

import java.util.Arrays;
import java.util.List;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.ring.RowTable;

/** The second half of a bootstrap, and its key: each coefficient of the NGS key times each rung, in the base scheme. */
final class KeySwitch {
    private final FheParameters parameters;
    private final VectorSpace space;
    private final int[] rungs;
    private final RowTable rows;

    KeySwitch(FheParameters parameters, Decoder in, Kernel form) {
        this.parameters = parameters;
        this.space = parameters.space();
        this.rungs = parameters.switchLadder().rungs();
        int height = rungs.length * DEGREE;
        this.rows = new RowTable(space.modulus(), height, space.length(), KeyRows.read(in, space, height), form);
    }

    static void writeKey(Encoder out, FheParameters parameters, BaseSecret secret, NgsKey ring, RandomStream random) {
        int[] weights = ring.extractionWeights(parameters.switchesUnderTernary());
        int[] phases = Arrays.stream(parameters.switchLadder().rungs())
                .flatMap(rung -> Arrays.stream(weights).map(weight -> weight * rung))
                .toArray();
        secret.writeRows(out, phases, random);
    }

    /** For each NGS scalar ciphertext, its constant coefficient in the base scheme. */
    List<int[]> apply(List<int[]> polynomials) {
        boolean underTernary = parameters.switchesUnderTernary();
        byte[] digits = new byte[polynomials.size() * rungs.length * DEGREE];
        double[] rest = new double[DEGREE];
        int at = 0;
        for (int[] polynomial : polynomials) {
            for (int k = 0; k < DEGREE; k++) {
                rest[k] = rescale(underTernary ? 4 * polynomial[k] : polynomial[k]);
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
        for (int i = 0; underTernary && i < sums.length; i++) {
            // The 1 of f = 1 + 4f' needs no key.
            int b = space.dimension();
            sums[i][b] = space.reduce(sums[i][b] + (long) rescale(polynomials.get(i)[0]));
        }
        return Arrays.asList(sums);
    }

    /** From modulo Q to modulo q, centred. */
    private double rescale(int value) {
        return Math.rint((double) space.modulus() * NgsRing.centre(value) / NgsRing.MODULUS);
    }
}
