package org.veilsearch.core.internal.ring;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.veilsearch.core.Kernel;

/** As {@link NttRing}, for a prime below 2^50. */
public final class WideNttRing {
    // The table holds q, then 1 / n, n forward roots and n inverse roots, all centred.
    static final int MODULUS = 0;
    static final int SCALE = 1;
    static final int ROOTS = 2;

    private static final int MAX_GADGET_DEGREE = 2048;

    private final int degree;
    private final long[] table;
    private final Kernels kernels;

    public WideNttRing(int degree, long modulus, Kernel form) {
        RootsOfUnity roots = new RootsOfUnity(degree, modulus, 50);
        LongStream factors = LongStream.concat(
                LongStream.of(roots.inverseOfDegree()),
                LongStream.concat(Arrays.stream(roots.forward()), Arrays.stream(roots.inverse())));
        this.degree = degree;
        this.table = LongStream.concat(LongStream.of(modulus), factors.map(x -> x > modulus / 2 ? x - modulus : x))
                .toArray();
        this.kernels = Kernels.of(form);
    }

    public void forward(long[] a) {
        Degrees.require(degree, a.length);
        kernels.forward(a, table);
    }

    public void inverse(long[] values) {
        Degrees.require(degree, values.length);
        kernels.inverse(values, table);
    }

    /** Multiplies transformed polynomials. The output may be one of the inputs. */
    public void multiplyValues(long[] out, long[] a, long[] b) {
        Degrees.require(degree, out.length, a.length, b.length);
        kernels.multiply(out, a, b, table);
    }

    /**
     * Splits polynomials of 32-bit words into two signed 16-bit digits each, and adds every digit times its row to the
     * sums. The modulus must exceed 2^16.
     *
     * @param sums a pair of transformed polynomials, end to end
     * @param words any number of polynomials, end to end
     * @param rows for each of those, a transformed pair for the low digit and then one for the high digit
     */
    public void addGadgetProduct(long[] sums, int[] words, long[] rows) {
        if (degree > MAX_GADGET_DEGREE || table[MODULUS] <= 1 << Short.SIZE) {
            throw new IllegalArgumentException(
                    "A gadget product needs a degree of at most " + MAX_GADGET_DEGREE + " and a modulus above 2^16");
        }
        if (sums.length != 2 * degree || words.length % degree != 0 || rows.length != 4L * words.length) {
            throw new IllegalArgumentException(
                    "A gadget product takes a pair, whole polynomials, and two pairs for each");
        }
        kernels.gadgetProduct(sums, words, rows, table);
    }
}
