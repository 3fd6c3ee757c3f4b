package org.veilsearch.fhe;

import java.util.Arrays;
import java.util.Optional;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

/**
 * Matrix NTRU, with a ternary matrix F. A ciphertext of x is (g + x e_0) / F for a fresh ternary row g, and its phase is
 * its dot product with s, the first column of F.
 */
final class MatrixSecret implements BaseSecret {
    /** Ciphertexts that share one pass over the inverse, which is too large for the cache. */
    private static final int BLOCK = 64;

    private final VectorSpace space;
    private final int[] entries;
    private final int[][] inverse;

    MatrixSecret(VectorSpace space, RandomStream random) {
        int[][] matrix = new int[space.dimension()][];
        Optional<int[][]> inverted;
        do {
            Arrays.setAll(matrix, row -> Samplers.ternary(random, matrix.length));
            inverted = MatrixInverse.of(matrix, space.modulus());
        } while (inverted.isEmpty());
        this.space = space;
        this.entries = Arrays.stream(matrix).mapToInt(row -> row[0]).toArray();
        this.inverse = inverted.get();
    }

    @Override
    public int[] entries() {
        return entries;
    }

    @Override
    public int[][] encrypt(int[] phases, RandomStream random) {
        int n = space.dimension();
        int[][] sums = new int[phases.length][n];
        for (int first = 0; first < phases.length; first += BLOCK) {
            int[][] noise = new int[Math.min(BLOCK, phases.length - first)][];
            Arrays.setAll(noise, i -> Samplers.ternary(random, n));
            for (int row = 0; row < n; row++) {
                for (int i = 0; i < noise.length; i++) {
                    addMultiple(sums[first + i], noise[i][row], inverse[row]);
                }
            }
        }
        for (int i = 0; i < phases.length; i++) {
            for (int column = 0; column < n; column++) {
                sums[i][column] = space.reduce(sums[i][column] + (long) phases[i] * inverse[0][column]);
            }
        }
        return sums;
    }

    @Override
    public void writeRows(Encoder out, int[] phases, RandomStream random) {
        for (int[] row : encrypt(phases, random)) {
            space.write(out, row);
        }
    }

    @Override
    public int phase(int[] ciphertext) {
        return space.reduce(BaseSecret.dot(entries, ciphertext));
    }

    private static void addMultiple(int[] sum, int factor, int[] row) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * row[i];
        }
    }
}
