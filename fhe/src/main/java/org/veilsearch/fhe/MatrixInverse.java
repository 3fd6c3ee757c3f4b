package org.veilsearch.fhe;

import java.util.Arrays;
import java.util.Optional;

/**
 * Gauss-Jordan elimination in place, modulo a prime under 2^20. A row is reduced only when it is the pivot's: in
 * between, its entries stay under n q^2, which doubles hold exactly.
 */
final class MatrixInverse {
    private MatrixInverse() {}

    /** Empty if the matrix is singular. */
    static Optional<int[][]> of(int[][] matrix, int q) {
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
}
