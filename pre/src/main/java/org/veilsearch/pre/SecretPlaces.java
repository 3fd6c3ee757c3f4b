package org.veilsearch.pre;

import org.veilsearch.core.internal.random.RandomStream;

/** Sets of secret places. Each operation touches every word. */
final class SecretPlaces {
    private SecretPlaces() {}

    static int words(int places) {
        return (places + Long.SIZE - 1) / Long.SIZE;
    }

    /** Returns 1 if it was set already, and otherwise 0. */
    static int set(long[] bits, int place) {
        long before = 0;
        for (int word = 0; word < bits.length; word++) {
            long bit = (1L << place) & (((word ^ (place >> 6)) - 1L) >> 63);
            before |= bits[word] & bit;
            bits[word] |= bit;
        }
        return Long.bitCount(before);
    }

    /** Sets so many more at random, and returns them. */
    static int[] takePlaces(RandomStream random, int degree, long[] taken, int count) {
        int[] places = new int[count];
        for (int found = 0; found < count; ) {
            places[found] = random.nextInt(degree);
            found += 1 - set(taken, places[found]);
        }
        return places;
    }
}
