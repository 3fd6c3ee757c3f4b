package org.veilsearch.core.internal.ring;

import static org.veilsearch.core.internal.ring.NgsKeyTable.DEGREE;

import java.util.Arrays;

/** The twin of ngs.h. An instance is the scratch space of one call. */
final class JavaNgs {
    private final NgsKeyTable.Layout table;
    private final double[] rest = new double[DEGREE];
    private final double[] digits = new double[DEGREE];
    private final int[] key = new int[DEGREE];
    private final double[][] products;

    JavaNgs(NgsKeyTable.Layout table) {
        this.table = table;
        this.products = new double[table.keys()][DEGREE];
    }

    void product(int[] polynomial) {
        Arrays.setAll(rest, k -> centre(polynomial[k]));
        multiply(0, 0);
        Arrays.setAll(polynomial, k -> (int) centre(products[0][k]));
    }

    void rotate(int[] polynomials, int[] exponents) {
        double[] a = new double[DEGREE];
        for (int start = 0, next = 0; start < polynomials.length; start += DEGREE) {
            for (int k = 0; k < DEGREE; k++) {
                a[k] = polynomials[start + k];
            }
            for (int step = 0, ladderAt = 0, keyAt = 0; step < table.steps(); step++) {
                step(a, exponents[next++], ladderAt, keyAt);
                int rungs = table.ladders().get(ladderAt);
                keyAt += rungs * table.keys() * DEGREE;
                ladderAt += 1 + rungs;
            }
            for (int k = 0; k < DEGREE; k++) {
                polynomials[start + k] = (int) centre(a[k]);
            }
        }
    }

    private void step(double[] a, int exponent, int ladderAt, int keyAt) {
        for (int k = 0; k < DEGREE; k++) {
            rest[k] = centre(wrapped(a, k - exponent) - a[k]);
        }
        multiply(ladderAt, keyAt);
        for (int k = 0; k < DEGREE; k++) {
            a[k] += products[0][k] - (products.length == 2 ? wrapped(products[1], k + exponent) : 0);
        }
    }

    /** Sets the products of {@code rest} with the keys of one step. */
    private void multiply(int ladderAt, int keyAt) {
        for (double[] product : products) {
            Arrays.fill(product, 0);
        }
        for (int j = 0; j < table.ladders().get(ladderAt); j++) {
            takeDigits(digits, rest, table.ladders().get(ladderAt + 1 + j));
            for (int which = 0; which < products.length; which++) {
                table.values().get(keyAt + (j * products.length + which) * DEGREE, key);
                accumulate(products[which]);
            }
        }
        for (double[] product : products) {
            StrictFft.inverse(product);
            for (int k = 0; k < DEGREE; k++) {
                product[k] = Math.rint(product[k] / NgsKeyTable.KEY_SCALE);
            }
        }
    }

    private void accumulate(double[] sum) {
        for (int re = 0, im = DEGREE / 2; im < DEGREE; re++, im++) {
            double keyRe = key[NgsKeyTable.realPlace(re)];
            double keyIm = key[NgsKeyTable.imaginaryPlace(re)];
            sum[re] += digits[re] * keyRe - digits[im] * keyIm;
            sum[im] += digits[re] * keyIm + digits[im] * keyRe;
        }
    }

    private double centre(double value) {
        return NgsKeyTable.centre(value, table.modulus());
    }

    /** Takes the next digit off each coefficient, and transforms the digits. */
    static void takeDigits(double[] digits, double[] rest, double rung) {
        for (int k = 0; k < DEGREE; k++) {
            digits[k] = Math.rint(rest[k] / rung);
            rest[k] -= digits[k] * rung;
        }
        StrictFft.forward(digits);
    }

    static double wrapped(double[] a, int index) {
        return (index & DEGREE) == 0 ? a[index & (DEGREE - 1)] : -a[index & (DEGREE - 1)];
    }
}
