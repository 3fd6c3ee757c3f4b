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
            inverted = invert(matrix, space.modulus());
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

    /**
     * Gauss-Jordan elimination in place, modulo a prime under 2^20. A row is reduced only when it is the pivot's: in
     * between, its entries stay under n q^2, which doubles hold exactly.
     */
    static Optional<int[][]> invert(int[][] matrix, int q) {
        int n = matrix.length;
        double[][] a = new double[n][];
        Arrays.setAll(a, row -> Arrays.stream(matrix[row]).asDoubleStream().toArray());
        int[] origin = new int[n];
        Arrays.setAll(origin, row -> row);
        for (int k = 0; k < n; k++) {
            int found = k;
            while (found < n && centre(a[found][k], q) == 0) {
                found++;
            }
            if (found == n) {
                return Optional.empty();
            }
            double[] pivot = a[found];
            int pivotOrigin = origin[found];
            a[found] = a[k];
            origin[found] = origin[k];
            a[k] = pivot;
            origin[k] = pivotOrigin;
            eliminate(a, k, q);
        }
        // Swapping rows of the matrix has swapped columns of its inverse.
        int[][] inverse = new int[n][n];
        for (int row = 0; row < n; row++) {
            for (int column = 0; column < n; column++) {
                inverse[row][origin[column]] = (int) centre(a[row][column], q);
            }
        }
        return Optional.of(inverse);
    }

    /** Clears column k with row k, and keeps that column of the inverse in its place. */
    private static void eliminate(double[][] a, int k, int q) {
        double[] pivot = a[k];
        int scale = Modulus.of(q).invert((long) pivot[k]);
        pivot[k] = 1;
        Arrays.setAll(pivot, column -> centre(centre(pivot[column], q) * scale, q));
        for (int row = 0; row < a.length; row++) {
            if (row != k) {
                double factor = -centre(a[row][k], q);
                a[row][k] = 0;
                addMultiple(a[row], factor, pivot);
            }
        }
    }

    private static double centre(double value, int q) {
        return value - q * Math.rint(value * (1.0 / q));
    }

    private static void addMultiple(double[] sum, double factor, double[] row) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * row[i];
        }
    }

    private static void addMultiple(int[] sum, int factor, int[] row) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * row[i];
        }
    }
}
