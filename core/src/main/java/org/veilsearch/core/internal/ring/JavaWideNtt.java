package org.veilsearch.core.internal.ring;

/** The twin of wide_ntt.h. Values stay in [0, q) throughout. */
final class JavaWideNtt {
    private JavaWideNtt() {}

    static void forward(long[] a, long[] table) {
        long q = table[WideNttRing.MODULUS];
        double reciprocal = 1.0 / (double) q;
        for (int half = a.length / 2, root = WideNttRing.ROOTS + 1; half > 0; half /= 2) {
            for (int start = 0; start < a.length; start += 2 * half, root++) {
                for (int i = start; i < start + half; i++) {
                    long right = times(a[i + half], table[root], q, reciprocal);
                    a[i + half] = lift(a[i] - right, q);
                    a[i] = lift(a[i] + right - q, q);
                }
            }
        }
    }

    static void inverse(long[] a, long[] table) {
        int n = a.length;
        long q = table[WideNttRing.MODULUS];
        double reciprocal = 1.0 / (double) q;
        for (int half = 1; half < n; half *= 2) {
            int root = WideNttRing.ROOTS + n + n / (2 * half);
            for (int start = 0; start < n; start += 2 * half, root++) {
                for (int i = start; i < start + half; i++) {
                    long difference = a[i] - a[i + half];
                    a[i] = lift(a[i] + a[i + half] - q, q);
                    a[i + half] = times(difference, table[root], q, reciprocal);
                }
            }
        }
        for (int i = 0; i < n; i++) {
            a[i] = times(a[i], table[WideNttRing.SCALE], q, reciprocal);
        }
    }

    static void multiply(long[] out, long[] a, long[] b, long[] table) {
        long q = table[WideNttRing.MODULUS];
        double reciprocal = 1.0 / (double) q;
        for (int i = 0; i < out.length; i++) {
            out[i] = times(a[i], b[i], q, reciprocal);
        }
    }

    static void gadgetProduct(long[] sums, int[] words, long[] rows, long[] table) {
        int n = sums.length / 2;
        long q = table[WideNttRing.MODULUS];
        double reciprocal = 1.0 / (double) q;
        long[] digit = new long[n];
        for (int row = 0; row < 2 * words.length / n; row++) {
            for (int i = 0; i < n; i++) {
                int word = words[row / 2 * n + i];
                digit[i] = lift(row % 2 == 0 ? (short) word : (short) ((word - (short) word) >> 16), q);
            }
            forward(digit, table);
            for (int i = 0; i < 2 * n; i++) {
                sums[i] = lift(sums[i] + times(digit[i & (n - 1)], rows[2 * n * row + i], q, reciprocal) - q, q);
            }
        }
    }

    private static long lift(long x, long q) {
        return x + (q & (x >> 63));
    }

    /** For factors below q in size the estimate is off by at most 7/8, and the remainder is exact modulo 2^64. */
    private static long times(long x, long y, long q, double reciprocal) {
        long estimate = (long) Math.rint((double) x * (double) y * reciprocal);
        return lift(x * y - estimate * q, q);
    }
}
