package org.veilsearch.core.internal.ring;

import static org.veilsearch.core.internal.ring.NgsBlockTable.KEYS;
import static org.veilsearch.core.internal.ring.NgsBlockTable.STEP_VALUES;
import static org.veilsearch.core.internal.ring.NgsKeyTable.DEGREE;

import java.util.Arrays;

/**
 * The twin of ngs_blocks.h. It multiplies by x^u after the inverse transform, where that is a shift. An instance is the
 * scratch space of one call.
 */
final class JavaNgsBlocks {
    private final NgsBlockTable.Layout table;
    private final double[] a = new double[DEGREE];
    private final double[] rest = new double[DEGREE];
    private final double[] digits = new double[DEGREE];
    private final double[][] products = new double[KEYS][DEGREE];
    private final int[] keys = new int[STEP_VALUES];

    JavaNgsBlocks(NgsBlockTable.Layout table) {
        this.table = table;
    }

    void rotate(int[] polynomials, int[] exponents) {
        for (int start = 0, next = 0; start < polynomials.length; start += DEGREE) {
            for (int k = 0; k < DEGREE; k++) {
                a[k] = NgsKeyTable.centre(polynomials[start + k], table.modulus());
            }
            for (int step = 0; step < table.steps(); step++) {
                multiply(step);
                for (double[] product : products) {
                    add(product, exponents[next++]);
                }
            }
            for (int k = 0; k < DEGREE; k++) {
                polynomials[start + k] = (int) Math.rint(a[k]);
            }
        }
    }

    /** Sets the products of {@code a} with the keys of one step. */
    private void multiply(int step) {
        table.values().get(step * STEP_VALUES, keys);
        System.arraycopy(a, 0, rest, 0, DEGREE);
        for (double[] product : products) {
            Arrays.fill(product, 0);
        }
        for (int j = 0; j < NgsBlockTable.RUNGS; j++) {
            JavaNgs.takeDigits(digits, rest, table.rungs().get(j));
            for (int key = 0; key < KEYS; key++) {
                accumulate(products[key], j * KEYS + key);
            }
        }
        for (double[] product : products) {
            StrictFft.inverse(product);
        }
    }

    private void accumulate(double[] sum, int part) {
        for (int re = 0, im = DEGREE / 2; im < DEGREE; re++, im++) {
            double keyRe = keys[NgsBlockTable.realPlace(re, part)];
            double keyIm = keys[NgsBlockTable.imaginaryPlace(re, part)];
            sum[re] += digits[re] * keyRe - digits[im] * keyIm;
            sum[im] += digits[re] * keyIm + digits[im] * keyRe;
        }
    }

    private void add(double[] product, int exponent) {
        for (int k = 0; k < DEGREE; k++) {
            double change = (JavaNgs.wrapped(product, k - exponent) - product[k]) / NgsBlockTable.KEY_SCALE;
            a[k] = NgsKeyTable.centre(a[k] + change, table.modulus());
        }
    }
}
