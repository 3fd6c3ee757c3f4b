package org.veilsearch.core.internal;

/** The sizes to which lengths are padded: Padmé, by Nikitin et al. It adds under 12%, and about 3% to a megabyte. */
public final class SizeClass {
    private SizeClass() {}

    /** The smallest class that holds both the size and the minimum. */
    public static long of(long size, long minimum) {
        long atLeast = Math.max(2, Math.max(size, minimum));
        int exponent = 63 - Long.numberOfLeadingZeros(atLeast);
        int keptBits = Integer.SIZE - Integer.numberOfLeadingZeros(exponent);
        long mask = (1L << (exponent - keptBits)) - 1;
        return (atLeast + mask) & ~mask;
    }

    /** Whether the range is all zeros. */
    public static boolean isPadding(byte[] bytes, int from, int to) {
        int any = 0;
        for (int i = from; i < to; i++) {
            any |= bytes[i];
        }
        return any == 0;
    }
}
