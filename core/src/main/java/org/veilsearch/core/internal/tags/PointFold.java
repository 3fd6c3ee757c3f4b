package org.veilsearch.core.internal.tags;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import org.veilsearch.core.Kernel;

/**
 * Multiplies 2,048 values of a stream by fixed factors, and sums equal runs of the products modulo q = 2^38 - 86015. A
 * value is the low 38 bits of five little-endian bytes. Nothing branches on a value or a factor. Thread-safe.
 */
public final class PointFold {
    public static final int DEGREE = 2048;
    public static final int BITS = 38;
    public static final long MODULUS = (1L << BITS) - 86015;
    public static final int VALUE_BYTES = 5;

    /** A stream goes on for so many bytes after its values, since the kernels read whole vectors. */
    public static final int SPARE_BYTES = 64;

    private static final long GAP = (1L << BITS) - MODULUS;
    private static final long MASK = (1L << BITS) - 1;
    private static final int HALF_BITS = BITS / 2;
    private static final long HALF_MASK = (1L << HALF_BITS) - 1;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final Kernel form;
    private final int formNumber;
    private final int runs;

    /** The halves of each factor, in the low and the high 32 bits. */
    private final long[] halves = new long[DEGREE];

    /** The factors lie in [0, q). There are 16, 32 or 64 runs. */
    public PointFold(long[] factors, int runs, Kernel form) {
        if (factors.length != DEGREE || (runs != 16 && runs != 32 && runs != 64)) {
            throw new IllegalArgumentException("A fold takes " + DEGREE + " factors, in 16, 32 or 64 runs");
        }
        this.form = form;
        this.formNumber = NativeTags.numberOf(form);
        this.runs = runs;
        for (int i = 0; i < DEGREE; i++) {
            halves[i] = (factors[i] >>> HALF_BITS) << Integer.SIZE | (factors[i] & HALF_MASK);
        }
    }

    /** The sum of each run, or empty if a value is q or more. */
    public Optional<long[]> sums(byte[] stream) {
        if (stream.length != DEGREE * VALUE_BYTES + SPARE_BYTES) {
            throw new IllegalArgumentException(
                    "A stream has " + DEGREE + " values and " + SPARE_BYTES + " spare bytes");
        }
        long[] sums = new long[runs + 1];
        if (form == Kernel.JAVA) {
            foldInJava(sums, stream);
        } else {
            NativeTags.pointFold(formNumber, sums, runs, stream, halves);
        }
        return sums[runs] == 0 ? Optional.of(Arrays.copyOf(sums, runs)) : Optional.empty();
    }

    /** The twin of point_fold.h. */
    private void foldInJava(long[] sums, byte[] stream) {
        long raised = 0;
        for (int run = 0, i = 0; run < runs; run++) {
            long low = 0;
            long middle = 0;
            long high = 0;
            for (int end = i + DEGREE / runs; i < end; i++) {
                long value = (long) LONGS.get(stream, i * VALUE_BYTES) & MASK;
                long lowFactor = halves[i] & HALF_MASK;
                long highFactor = halves[i] >>> Integer.SIZE;
                raised |= value + GAP;
                low += (value & HALF_MASK) * lowFactor;
                middle += (value & HALF_MASK) * highFactor + (value >>> HALF_BITS) * lowFactor;
                high += (value >>> HALF_BITS) * highFactor;
            }
            long x = low + ((middle & HALF_MASK) << HALF_BITS) + (high + (middle >>> HALF_BITS)) * GAP;
            x = (x & MASK) + (x >>> BITS) * GAP;
            x = (x & MASK) + (x >>> BITS) * GAP;
            sums[run] = (x + ((x + GAP) >>> BITS) * GAP) & MASK;
        }
        sums[runs] = raised >>> BITS;
    }
}
