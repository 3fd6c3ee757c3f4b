package org.veilsearch.core.internal.ring;

import java.nio.IntBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.veilsearch.core.Kernel;

/**
 * Vector ciphertexts of NGS, the ring layer of FINAL, transformed for external products modulo x^1024 + 1 and an odd Q.
 * The table is a list of steps. Each has a ladder of rungs, and one or two keys of one polynomial for each rung. Digits
 * are taken from the top rung down, rounding ties to even, and what remains under the last rung is dropped.
 *
 * <p>Transformed values are kept as 32-bit fixed point, which halves the memory that a rotation reads. So a coefficient
 * of a product is now and then off by one, and the polynomials must look uniform, as ciphertexts do: their values then
 * have 11 deviations of room. Thread-safe.
 */
public final class NgsKeyTable {
    public static final int DEGREE = 1024;

    /** The most polynomials that one call rotates. */
    public static final int MAX_BATCH = 8;

    /** The largest ratio of a rung to the next, and of the modulus to the first. */
    public static final int MAX_BASE = 64;

    static final int KEY_SCALE = 32;

    /** The kernels prefetch this many values ahead, so the buffer is longer by as much. */
    private static final int LOOKAHEAD = 2048;

    private static final int MAX_MODULUS = 1 << 20;

    private final Kernels kernels;
    private final Layout layout;

    /**
     * @param ladders the rungs of each step, largest first
     * @param keys 1 or 2
     * @param polynomials gives the coefficients for each step, within it for each rung, and within that for each key
     */
    public NgsKeyTable(int modulus, List<int[]> ladders, int keys, Supplier<int[]> polynomials, Kernel form) {
        if (modulus < 3 || modulus > MAX_MODULUS || modulus % 2 == 0 || keys < 1 || keys > 2 || ladders.isEmpty()) {
            throw new IllegalArgumentException("A table needs an odd modulus under 2^20, a step, and 1 or 2 keys");
        }
        int rungs = ladders.stream().mapToInt(ladder -> ladder.length).reduce(0, Math::addExact);
        IntBuffer ladderTable = allocate(ladders.size() + rungs);
        for (int[] ladder : ladders) {
            ladderTable.put(ladder.length).put(checked(ladder, modulus));
        }
        IntBuffer values = allocate(Math.addExact(Math.multiplyExact(rungs, keys * DEGREE), LOOKAHEAD));
        FftRing ring = new FftRing(DEGREE, form);
        for (int i = 0; i < rungs * keys; i++) {
            values.put(transform(polynomials.get(), modulus, ring));
        }
        this.kernels = Kernels.of(form);
        this.layout = new Layout(values.clear(), ladderTable.clear(), ladders.size(), keys, modulus);
    }

    /** The centred external product with the first key of the first step. */
    public int[] productNew(int[] polynomial) {
        Degrees.require(DEGREE, polynomial.length);
        int[] product = polynomial.clone();
        kernels.externalProduct(product, layout);
        return product;
    }

    /**
     * Takes each polynomial A through the steps, and centres it. A step with exponent u adds the external product of
     * (x^u - 1) A with the key K, or with K0 - x^-u K1 where there are two.
     *
     * @param polynomials up to {@link #MAX_BATCH}, end to end
     * @param exponents for each polynomial, one for each step
     */
    public void rotate(int[] polynomials, int[] exponents) {
        int count = polynomials.length / DEGREE;
        if (count > MAX_BATCH) {
            throw new IllegalArgumentException("A batch has at most " + MAX_BATCH + " polynomials, not " + count);
        }
        Degrees.require(count * DEGREE, polynomials.length);
        Degrees.require(count * layout.steps(), exponents.length);
        kernels.blindRotate(polynomials, exponents, layout);
    }

    /** Where the real part of a point of {@link FftRing} lies: each 64 points are an 8 by 8 matrix, transposed. */
    static int realPlace(int point) {
        return (point >> 6) * 128 + (point & 7) * 16 + (point >> 3 & 7);
    }

    static int imaginaryPlace(int point) {
        return realPlace(point) + 8;
    }

    static double centre(double value, int modulus) {
        return value - modulus * Math.rint(value / modulus);
    }

    private static int[] transform(int[] coefficients, int modulus, FftRing ring) {
        Degrees.require(DEGREE, coefficients.length);
        double[] points = new double[DEGREE];
        for (int k = 0; k < DEGREE; k++) {
            points[k] = KEY_SCALE * centre(coefficients[k], modulus);
        }
        ring.forward(points);
        int[] values = new int[DEGREE];
        for (int point = 0; point < DEGREE / 2; point++) {
            values[realPlace(point)] = (int) Math.rint(points[point]);
            values[imaginaryPlace(point)] = (int) Math.rint(points[DEGREE / 2 + point]);
        }
        return values;
    }

    static int[] checked(int[] ladder, int modulus) {
        boolean descends = ladder.length > 0;
        int above = modulus;
        for (int rung : ladder) {
            descends &= rung < above && (long) rung * MAX_BASE >= above;
            above = rung;
        }
        if (!descends) {
            throw new IllegalArgumentException("Rungs must descend from the modulus by factors of up to " + MAX_BASE);
        }
        return ladder;
    }

    static IntBuffer allocate(int values) {
        return DirectMemory.allocate(Math.multiplyExact(values, Integer.BYTES)).asIntBuffer();
    }

    /** @param ladders for each step, the number of its rungs and then the rungs */
    record Layout(IntBuffer values, IntBuffer ladders, int steps, int keys, int modulus) {}
}
