package org.veilsearch.core.internal.ring;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;

/** One form of the native library; bridge.c is the other side. */
final class NativeKernels implements Kernels {
    private final int form;

    NativeKernels(int form) {
        this.form = form;
    }

    @Override
    public void forward(int[] a, int[] table) {
        nttForward(form, a, a.length, table);
    }

    @Override
    public void forward(long[] a, long[] table) {
        wideForward(form, a, a.length, table);
    }

    @Override
    public void forward(double[] a, double[] roots) {
        fftForward(form, a, a.length, roots);
    }

    @Override
    public void inverse(int[] a, int[] table) {
        nttInverse(form, a, a.length, table);
    }

    @Override
    public void inverse(long[] a, long[] table) {
        wideInverse(form, a, a.length, table);
    }

    @Override
    public void inverse(double[] a, double[] roots) {
        fftInverse(form, a, a.length, roots);
    }

    @Override
    public void multiply(int[] out, int[] a, int[] b, int[] table) {
        nttMultiply(form, out, a, b, out.length, table);
    }

    @Override
    public void multiply(long[] out, long[] a, long[] b, long[] table) {
        wideMultiply(form, out, a, b, out.length, table);
    }

    @Override
    public void multiply(double[] out, double[] a, double[] b) {
        fftMultiply(form, out, a, b, out.length);
    }

    @Override
    public void gadgetProduct(long[] sums, int[] words, long[] rows, long[] table) {
        int degree = sums.length / 2;
        gadgetProduct(form, sums, words, rows, words.length / degree, table, degree);
    }

    @Override
    public void montgomeryRun(long[] work, long[] constants, int[] steps, long[] modulus) {
        montgomeryRun(form, work, constants, steps, steps.length / 3, modulus, modulus.length - 1);
    }

    @Override
    public void scan(
            ByteBuffer rows, int rowCount, int degree, ByteBuffer probes, int probeCount, int digits, byte[] matches) {
        windowScan(form, rows, rowCount, degree, probes, probeCount, digits, matches);
    }

    @Override
    public void externalProduct(int[] polynomial, NgsKeyTable.Layout table) {
        ngsApply(polynomial, null, table);
    }

    @Override
    public void blindRotate(int[] polynomials, int[] exponents, NgsKeyTable.Layout table) {
        ngsApply(polynomials, exponents, table);
    }

    @Override
    public void rotateBlocks(int[] polynomials, int[] exponents, NgsBlockTable.Layout table) {
        int count = polynomials.length / NgsKeyTable.DEGREE;
        rotateBlocks(
                form,
                polynomials,
                exponents,
                count,
                table.values(),
                table.rungs(),
                NgsRoots.TABLE,
                NgsPowers.TABLE,
                table.steps(),
                table.modulus(),
                table.adders());
    }

    @Override
    public void rowSum(byte[] sums, byte[] factors, RowTable.Layout table) {
        int count = factors.length / table.height();
        rowSum(form, sums, factors, count, table.words(), table.height(), table.width(), table.wordBytes());
    }

    private void ngsApply(int[] polynomials, int @Nullable [] exponents, NgsKeyTable.Layout table) {
        int count = polynomials.length / NgsKeyTable.DEGREE;
        ngsApply(
                form,
                polynomials,
                exponents,
                count,
                table.values(),
                table.ladders(),
                NgsRoots.TABLE,
                table.steps(),
                table.keys(),
                table.modulus());
    }

    private static native void nttForward(int form, int[] a, int degree, int[] table);

    private static native void nttInverse(int form, int[] a, int degree, int[] table);

    private static native void nttMultiply(int form, int[] out, int[] a, int[] b, int degree, int[] table);

    private static native void wideForward(int form, long[] a, int degree, long[] table);

    private static native void wideInverse(int form, long[] a, int degree, long[] table);

    private static native void wideMultiply(int form, long[] out, long[] a, long[] b, int degree, long[] table);

    private static native void fftForward(int form, double[] a, int degree, double[] table);

    private static native void fftInverse(int form, double[] a, int degree, double[] table);

    private static native void fftMultiply(int form, double[] out, double[] a, double[] b, int degree);

    private static native void gadgetProduct(
            int form, long[] sums, int[] words, long[] rows, int count, long[] table, int degree);

    private static native void montgomeryRun(
            int form, long[] work, long[] constants, int[] steps, int count, long[] modulus, int limbs);

    private static native void windowScan(
            int form,
            ByteBuffer rows,
            int rowCount,
            int degree,
            ByteBuffer probes,
            int probeCount,
            int digits,
            byte[] matches);

    private static native void ngsApply(
            int form,
            int[] polynomials,
            int @Nullable [] exponents,
            int count,
            IntBuffer values,
            IntBuffer ladders,
            DoubleBuffer roots,
            int steps,
            int keys,
            int modulus);

    private static native void rotateBlocks(
            int form,
            int[] polynomials,
            int[] exponents,
            int count,
            IntBuffer values,
            IntBuffer rungs,
            DoubleBuffer roots,
            DoubleBuffer powers,
            int steps,
            int modulus,
            boolean adders);

    private static native void rowSum(
            int form, byte[] sums, byte[] factors, int count, ByteBuffer words, int height, int width, int wordBytes);
}
