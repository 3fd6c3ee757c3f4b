package org.veilsearch.core.internal.ring;

/** The twin of ntt.h. Values stay in [0, q) throughout. */
final class JavaNtt {
    private JavaNtt() {}

    static void forward(int[] a, int[] table) {
        int n = a.length;
        int q = table[NttTable.MODULUS];
        for (int half = n / 2, root = NttTable.ROOTS + 1; half > 0; half /= 2) {
            for (int start = 0; start < n; start += 2 * half, root++) {
                int w = table[root];
                int quotient = table[root + n];
                for (int i = start; i < start + half; i++) {
                    int right = times(a[i + half], w, quotient, q);
                    a[i + half] = lift(a[i] - right, q);
                    a[i] = lift(a[i] + right - q, q);
                }
            }
        }
    }

    static void inverse(int[] a, int[] table) {
        int n = a.length;
        int q = table[NttTable.MODULUS];
        for (int half = 1; half < n; half *= 2) {
            int root = NttTable.ROOTS + 2 * n + n / (2 * half);
            for (int start = 0; start < n; start += 2 * half, root++) {
                int w = table[root];
                int quotient = table[root + n];
                for (int i = start; i < start + half; i++) {
                    int difference = a[i] - a[i + half] + q;
                    a[i] = lift(a[i] + a[i + half] - q, q);
                    a[i + half] = times(difference, w, quotient, q);
                }
            }
        }
        for (int i = 0; i < n; i++) {
            a[i] = times(a[i], table[NttTable.SCALE], table[NttTable.SCALE + 1], q);
        }
    }

    static void multiply(int[] out, int[] a, int[] b, int[] table) {
        int q = table[NttTable.MODULUS];
        for (int i = 0; i < out.length; i++) {
            long product = (long) a[i] * b[i];
            int multiple = (int) product * table[NttTable.MODULUS_INVERSE];
            int montgomery = (int) ((product - (long) multiple * q) >> 32);
            out[i] = times(montgomery + q, table[NttTable.RADIX], table[NttTable.RADIX + 1], q);
        }
    }

    /** Takes (-q, q) to [0, q) without a branch. */
    static int lift(int x, int q) {
        return x + (q & (x >> 31));
    }

    /** Shoup's product, for x in [0, 2^31). */
    private static int times(int x, int w, int quotient, int q) {
        int estimate = (int) ((x * Integer.toUnsignedLong(quotient)) >>> 32);
        return lift(x * w - estimate * q - q, q);
    }
}
