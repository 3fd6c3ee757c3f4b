package org.veilsearch.pre;

import org.veilsearch.core.internal.random.RandomStream;

/**
 * F1 F2 + F3, in which each part has its weight of ones and as many minus ones. It is a sum of shifted copies of F2, and
 * of F3. Each is added as sets of bits to counters that are sliced into planes, so no address depends on a secret.
 */
record ProductForm(int degree, int first, int second, int third) implements Sampler {
    /** Each term adds 0, 1 or 2 to a counter, and there are at most 19. */
    private static final int PLANES = 6;

    private static final long LOW_BITS = 0x0101010101010101L;

    @Override
    public long[] draw(RandomStream random) {
        int[] shifts = places(random, first);
        int[] copied = places(random, second);
        long[][] counters = new long[PLANES][SecretPlaces.words(degree)];
        for (int i = 0; i < shifts.length; i++) {
            addTerm(counters, copied, shifts[i], i % 2);
        }
        addTerm(counters, places(random, third), 0, 0);
        return values(counters, shifts.length + 1);
    }

    /** The ones are at even indexes, and the minus ones at odd ones. */
    private int[] places(RandomStream random, int weight) {
        return SecretPlaces.takePlaces(random, degree, new long[SecretPlaces.words(degree)], 2 * weight);
    }

    /** Adds one more than each coefficient of a shifted part, which is negated if the sign is 1. */
    private void addTerm(long[][] counters, int[] places, int shift, int sign) {
        long[][] onesAndMinusOnes = new long[2][counters[0].length];
        for (int i = 0; i < places.length; i++) {
            int place = places[i] + shift - degree;
            SecretPlaces.set(onesAndMinusOnes[(i + sign) % 2], place + (degree & (place >> 31)));
        }
        for (int word = 0; word < counters[0].length; word++) {
            long twice = onesAndMinusOnes[0][word];
            long once = ~(twice | onesAndMinusOnes[1][word]);
            long carry = twice | (counters[0][word] & once);
            counters[0][word] ^= once;
            for (int plane = 1; plane < PLANES; plane++) {
                long next = counters[plane][word] & carry;
                counters[plane][word] ^= carry;
                carry = next;
            }
        }
    }

    /** Every eighth counter of a word is gathered into the bytes of one long. */
    private long[] values(long[][] counters, int terms) {
        long[] values = new long[degree];
        for (int word = 0; word < counters[0].length; word++) {
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                long bytes = 0;
                for (int plane = 0; plane < PLANES; plane++) {
                    bytes |= ((counters[plane][word] >>> bit) & LOW_BITS) << plane;
                }
                for (int i = word * Long.SIZE + bit;
                        i < Math.min(degree, (word + 1) * Long.SIZE);
                        i += Byte.SIZE, bytes >>>= Byte.SIZE) {
                    values[i] = (bytes & 0xff) - terms;
                }
            }
        }
        return values;
    }
}
