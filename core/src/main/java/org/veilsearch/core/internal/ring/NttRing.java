package org.veilsearch.core.internal.ring;

import org.veilsearch.core.Kernel;

/**
 * Z_q[x]/(x^n + 1) for a prime q below 2^30 that is 1 modulo 2n. A polynomial is n values in [0, q): its coefficients,
 * or after {@link #forward} its values at the roots. Every kernel form gives the same numbers. Thread-safe.
 */
public final class NttRing {
    private final int degree;
    private final int modulus;
    private final int[] table;
    private final Kernels kernels;

    public NttRing(int degree, int modulus) {
        this(degree, modulus, Kernel.active());
    }

    public NttRing(int degree, int modulus, Kernel form) {
        this.degree = degree;
        this.modulus = modulus;
        this.table = NttTable.of(degree, modulus);
        this.kernels = Kernels.of(form);
    }

    public void forward(int[] a) {
        Degrees.require(degree, a.length);
        kernels.forward(a, table);
    }

    public void inverse(int[] values) {
        Degrees.require(degree, values.length);
        kernels.inverse(values, table);
    }

    /** Multiplies transformed polynomials. The output may be one of the inputs. */
    public void multiplyValues(int[] out, int[] a, int[] b) {
        Degrees.require(degree, out.length, a.length, b.length);
        kernels.multiply(out, a, b, table);
    }

    /** Transforms a copy of coefficients that lie in (-q, q). */
    public int[] forwardNew(int[] signed) {
        int[] values = new int[signed.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = lift(signed[i]);
        }
        forward(values);
        return values;
    }

    /** The coefficients of the product of two transformed polynomials. */
    public int[] productOfValuesNew(int[] a, int[] b) {
        int[] product = new int[degree];
        multiplyValues(product, a, b);
        inverse(product);
        return product;
    }

    /** Inverts each value by Fermat's theorem, in time that does not depend on it. Zero stays zero. */
    public int[] invertValuesNew(int[] values) {
        int[] power = values.clone();
        int exponent = modulus - 2;
        for (int bit = Integer.highestOneBit(exponent) >> 1; bit > 0; bit >>= 1) {
            multiplyValues(power, power, power);
            if ((exponent & bit) != 0) {
                multiplyValues(power, power, values);
            }
        }
        return power;
    }

    /** Takes (-q, q) to [0, q) without a branch. */
    public int lift(int x) {
        return JavaNtt.lift(x, modulus);
    }

    /** Takes (-q, q) to (-q/2, q/2) without a branch. */
    public int centre(int x) {
        int lifted = lift(x);
        return lifted - (modulus & ((modulus / 2 - lifted) >> 31));
    }

    /** Adds coefficients in (-q, q) to the first ones of a, which stay in [0, q). */
    public void add(int[] a, int[] signed) {
        for (int i = 0; i < signed.length; i++) {
            a[i] = lift(a[i] + lift(signed[i]) - modulus);
        }
    }
}
