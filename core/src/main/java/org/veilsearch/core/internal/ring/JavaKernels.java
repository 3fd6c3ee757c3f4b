package org.veilsearch.core.internal.ring;

import java.nio.ByteBuffer;

/** The twins of the native kernels: their fallback, and their oracle in tests. */
final class JavaKernels implements Kernels {
    @Override
    public void forward(int[] a, int[] table) {
        JavaNtt.forward(a, table);
    }

    @Override
    public void forward(long[] a, long[] table) {
        JavaWideNtt.forward(a, table);
    }

    @Override
    public void forward(double[] a, double[] roots) {
        StrictFft.forward(a);
    }

    @Override
    public void inverse(int[] a, int[] table) {
        JavaNtt.inverse(a, table);
    }

    @Override
    public void inverse(long[] a, long[] table) {
        JavaWideNtt.inverse(a, table);
    }

    @Override
    public void inverse(double[] a, double[] roots) {
        StrictFft.inverse(a);
    }

    @Override
    public void multiply(int[] out, int[] a, int[] b, int[] table) {
        JavaNtt.multiply(out, a, b, table);
    }

    @Override
    public void multiply(long[] out, long[] a, long[] b, long[] table) {
        JavaWideNtt.multiply(out, a, b, table);
    }

    @Override
    public void multiply(double[] out, double[] a, double[] b) {
        StrictFft.multiply(out, a, b);
    }

    @Override
    public void gadgetProduct(long[] sums, int[] words, long[] rows, long[] table) {
        JavaWideNtt.gadgetProduct(sums, words, rows, table);
    }

    @Override
    public void montgomeryRun(long[] work, long[] constants, int[] steps, long[] modulus) {
        JavaMontgomery.run(work, constants, steps, modulus);
    }

    @Override
    public void scan(
            ByteBuffer rows, int rowCount, int degree, ByteBuffer probes, int probeCount, int digits, byte[] matches) {
        JavaWindowScan.scan(rows, rowCount, degree, probes, probeCount, digits, matches);
    }

    @Override
    public void externalProduct(int[] polynomial, NgsKeyTable.Layout table) {
        new JavaNgs(table).product(polynomial);
    }

    @Override
    public void blindRotate(int[] polynomials, int[] exponents, NgsKeyTable.Layout table) {
        new JavaNgs(table).rotate(polynomials, exponents);
    }

    @Override
    public void rotateBlocks(int[] polynomials, int[] exponents, NgsBlockTable.Layout table) {
        new JavaNgsBlocks(table).rotate(polynomials, exponents);
    }

    @Override
    public void rowSum(byte[] sums, byte[] factors, RowTable.Layout table) {
        JavaRowSum.sum(sums, factors, table);
    }
}
