package org.veilsearch.fhe;

/**
 * The rungs {@code first * base^j}, for j under {@code length}, in which a residue is written as balanced digits. A
 * first rung above 1 saves rungs, and drops a remainder of up to half of it.
 */
record Ladder(int first, int base, int length) {
    /** Largest first, which is the order of digits, and of a key's parts. */
    int[] rungs() {
        int[] rungs = new int[length];
        for (int j = length - 1, rung = first; j >= 0; j--, rung *= base) {
            rungs[j] = rung;
        }
        return rungs;
    }
}
