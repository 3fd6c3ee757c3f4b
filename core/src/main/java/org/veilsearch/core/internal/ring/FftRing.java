package org.veilsearch.core.internal.ring;

import org.veilsearch.core.Kernel;

/**
 * R[x]/(x^n + 1) in double precision. A transformed polynomial is its values at n/2 roots, one from each conjugate pair:
 * first the real parts, then the imaginary ones. Kernel forms differ in the last bits; where those matter, use
 * {@link StrictFft}. Thread-safe.
 */
public final class FftRing {
    private final int degree;
    private final double[] roots;
    private final Kernels kernels;

    public FftRing(int degree, Kernel form) {
        this.degree = Degrees.check(degree);
        this.roots = FftRoots.forDegree(degree);
        this.kernels = Kernels.of(form);
    }

    public void forward(double[] a) {
        Degrees.require(degree, a.length);
        kernels.forward(a, roots);
    }

    public void inverse(double[] values) {
        Degrees.require(degree, values.length);
        kernels.inverse(values, roots);
    }

    /** Multiplies transformed polynomials. The output may be one of the inputs. */
    public void multiplyValues(double[] out, double[] a, double[] b) {
        Degrees.require(degree, out.length, a.length, b.length);
        kernels.multiply(out, a, b);
    }
}
