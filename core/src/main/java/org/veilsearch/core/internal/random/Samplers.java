package org.veilsearch.core.internal.random;

import java.util.Arrays;
import java.util.List;

/** Uniform distributions. Only rejected draws, which say nothing of the result, change their time. */
public final class Samplers {
    private static final int TRITS_PER_BYTE = 5;
    private static final int TRIT_PATTERNS = 243;

    private Samplers() {}

    /** Values from {-1, 0, 1}. */
    public static int[] ternary(RandomStream random, int count) {
        int[] values = new int[count];
        for (int filled = 0; filled < count; ) {
            int trits = random.nextByte();
            if (trits < TRIT_PATTERNS) {
                for (int end = Math.min(count, filled + TRITS_PER_BYTE); filled < end; filled++) {
                    // Exact division by 3 below 512, without a divide instruction, whose time can vary.
                    int rest = (trits * 171) >> 9;
                    values[filled] = trits - 3 * rest - 1;
                    trits = rest;
                }
            }
        }
        return values;
    }

    /** The difference of two sums of this many coins each, at most 32. */
    public static int centredBinomial(RandomStream random, int coins) {
        long bits = random.nextLong();
        long mask = (1L << coins) - 1;
        return Long.bitCount(bits & mask) - Long.bitCount((bits >>> Integer.SIZE) & mask);
    }

    /** Values in [0, modulus), by rejection, from a source that fills an array with its next bytes. */
    public static int[] uniform(ByteSource source, int count, int modulus) {
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(modulus - 1);
        int width = (bits + 7) / 8;
        int[] values = new int[count];
        for (int filled = 0; filled < count; ) {
            byte[] bytes = new byte[(count - filled) * width];
            source.fill(bytes, 0, bytes.length);
            for (int start = 0; start < bytes.length; start += width) {
                int value = 0;
                for (int i = 0; i < width; i++) {
                    value = value << 8 | (bytes[start + i] & 0xff);
                }
                value &= -1 >>> -bits;
                if (value < modulus) {
                    values[filled++] = value;
                }
            }
        }
        return values;
    }

    /** The numbers from 0 to count - 1 in random order. Its memory accesses depend on the result. */
    public static int[] permutation(RandomStream random, int count) {
        int[] order = new int[count];
        for (int i = 0; i < count; i++) {
            int j = random.nextInt(i + 1);
            order[i] = order[j];
            order[j] = i;
        }
        return order;
    }

    /** The items in a fresh random order. */
    public static <T> List<T> shuffled(List<T> items) {
        return items.size() < 2
                ? items
                : Arrays.stream(permutation(RandomStream.fresh(), items.size()))
                        .mapToObj(items::get)
                        .toList();
    }

    /** A stream of random or pseudorandom bytes. */
    public interface ByteSource {
        void fill(byte[] target, int offset, int length);
    }
}
