package org.veilsearch.core.internal.ring;

import static org.veilsearch.core.internal.ring.NgsKeyTable.DEGREE;
import static org.veilsearch.core.internal.ring.NgsKeyTable.MAX_BATCH;

import java.nio.IntBuffer;
import java.util.function.Supplier;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.loader.NativeLibrary;

/**
 * A bootstrapping key for a block-binary secret, after Lee, Min, Seo and Song. A step is one block of the secret, whose
 * three keys share one decomposition and one inverse transform. Digits are taken from the top rung down, a tie
 * goes either way, and what remains under the last rung is dropped.
 *
 * <p>Transformed values are 32-bit fixed point, with one bit of fraction. Those of a uniform polynomial then have 9.8
 * deviations of room under a modulus of 2^24, and their rounding adds an error of about 7 to each coefficient in each
 * step. They lie in the order in which ngs_blocks.h reads them: by step, row of 8 points, rung and key. Thread-safe.
 */
public final class NgsBlockTable {
    /** The entries in a block of the secret. */
    public static final int KEYS = 3;

    static final int RUNGS = 4;
    static final int KEY_SCALE = 2;
    static final int STEP_VALUES = KEYS * RUNGS * DEGREE;

    private static final int ROW = 16;
    private static final int MAX_MODULUS = 1 << 24;

    private final Kernel form;
    private final Kernels kernels;
    private final Layout layout;

    /**
     * @param rungs four, largest first
     * @param polynomials gives the coefficients for each step, within it for each rung, and within that for each key
     * @throws DamagedDataException if a polynomial is so far from uniform that its values do not fit
     */
    public NgsBlockTable(int modulus, int[] rungs, int steps, Supplier<int[]> polynomials, Kernel form) {
        this(modulus, rungs, steps, polynomials, form, NativeLibrary.hasSeparateAdders());
    }

    NgsBlockTable(int modulus, int[] rungs, int steps, Supplier<int[]> polynomials, Kernel form, boolean adders) {
        if (modulus < 3 || modulus > MAX_MODULUS || modulus % 2 == 0 || rungs.length != RUNGS || steps < 1) {
            throw new IllegalArgumentException("A table needs an odd modulus under 2^24, a step, and 4 rungs");
        }
        IntBuffer ladder = NgsKeyTable.allocate(RUNGS).put(NgsKeyTable.checked(rungs, modulus));
        // The kernels prefetch one step ahead.
        IntBuffer values = NgsKeyTable.allocate(Math.multiplyExact(steps + 1, STEP_VALUES));
        int[] step = new int[STEP_VALUES];
        for (int i = 0; i < steps; i++) {
            for (int part = 0; part < RUNGS * KEYS; part++) {
                transform(polynomials.get(), modulus, step, part);
            }
            values.put(step);
        }
        this.form = form;
        this.kernels = Kernels.of(form);
        this.layout = new Layout(values.clear(), ladder.clear(), steps, modulus, adders);
    }

    /**
     * Takes each polynomial A through the steps, and centres it. A step adds, for each of its keys K and that key's
     * exponent u, x^u - 1 times the external product of A with K.
     *
     * @param polynomials up to {@link NgsKeyTable#MAX_BATCH}, end to end
     * @param exponents for each polynomial, three for each step
     */
    public void rotate(int[] polynomials, int[] exponents) {
        int count = polynomials.length / DEGREE;
        if (count > MAX_BATCH) {
            throw new IllegalArgumentException("A batch has at most " + MAX_BATCH + " polynomials, not " + count);
        }
        Degrees.require(count * DEGREE, polynomials.length);
        Degrees.require(count * layout.steps() * KEYS, exponents.length);
        kernels.rotateBlocks(polynomials, exponents, layout);
    }

    /** A small number for the way in which this table's kernel rounds. Equal numbers give equal results, to the bit. */
    public int rounding() {
        return 2 * (1 + NativeLibrary.numberOf(form.name())) + (layout.adders() ? 1 : 0);
    }

    /** Where the real part of a point lies in a step. The part counts rungs and, within each, keys. */
    static int realPlace(int point, int part) {
        int place = NgsKeyTable.realPlace(point);
        return (place / ROW * RUNGS * KEYS + part) * ROW + place % ROW;
    }

    static int imaginaryPlace(int point, int part) {
        return realPlace(point, part) + ROW / 2;
    }

    /** With the strict transform, so that every form rounds the key alike. */
    private static void transform(int[] coefficients, int modulus, int[] step, int part) {
        Degrees.require(DEGREE, coefficients.length);
        double[] points = new double[DEGREE];
        for (int k = 0; k < DEGREE; k++) {
            points[k] = KEY_SCALE * NgsKeyTable.centre(coefficients[k], modulus);
        }
        StrictFft.forward(points);
        for (int point = 0; point < DEGREE / 2; point++) {
            step[realPlace(point, part)] = fixedPoint(points[point]);
            step[imaginaryPlace(point, part)] = fixedPoint(points[DEGREE / 2 + point]);
        }
    }

    private static int fixedPoint(double value) {
        if (Math.abs(value) > Integer.MAX_VALUE) {
            throw new DamagedDataException(
                    "The evaluation key is damaged: a polynomial is far from uniform; use an intact copy");
        }
        return (int) Math.rint(value);
    }

    /** @param adders whether butterflies take four products and four additions, in place of six fused operations */
    record Layout(IntBuffer values, IntBuffer rungs, int steps, int modulus, boolean adders) {}
}
