package org.veilsearch.core.internal.ring;

import java.nio.ByteBuffer;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.loader.NativeLibrary;

/** The kernels of one form. They check nothing: the rings and the scan check every length before they call. */
interface Kernels {
    static Kernels of(Kernel form) {
        if (!form.isAvailable()) {
            throw new IllegalArgumentException("This machine cannot run the " + form + " kernels");
        }
        return form == Kernel.JAVA ? new JavaKernels() : new NativeKernels(NativeLibrary.numberOf(form.name()));
    }

    void forward(int[] a, int[] table);

    void forward(long[] a, long[] table);

    void forward(double[] a, double[] roots);

    void inverse(int[] a, int[] table);

    void inverse(long[] a, long[] table);

    void inverse(double[] a, double[] roots);

    void multiply(int[] out, int[] a, int[] b, int[] table);

    void multiply(long[] out, long[] a, long[] b, long[] table);

    void multiply(double[] out, double[] a, double[] b);

    void gadgetProduct(long[] sums, int[] words, long[] rows, long[] table);

    /** A step is three places: the target and its two factors. */
    void montgomeryRun(long[] work, long[] constants, int[] steps, long[] modulus);

    /** Both buffers are direct. Sets {@code matches[probe * rowCount + row]} to 0 or 1. */
    void scan(ByteBuffer rows, int rowCount, int degree, ByteBuffer probes, int probeCount, int digits, byte[] matches);

    void externalProduct(int[] polynomial, NgsKeyTable.Layout table);

    void blindRotate(int[] polynomials, int[] exponents, NgsKeyTable.Layout table);

    void rotateBlocks(int[] polynomials, int[] exponents, NgsBlockTable.Layout table);

    /** Fills the zeroed sums with rows laid out as the table's are, one for each {@code height} factors. */
    void rowSum(byte[] sums, byte[] factors, RowTable.Layout table);
}
