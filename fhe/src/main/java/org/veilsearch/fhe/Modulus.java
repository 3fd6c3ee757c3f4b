package org.veilsearch.fhe;

/**
 * Arithmetic modulo q on values that may be secret, so without a branch or a divide instruction.
 *
 * @param value q, from 3 to 2^28
 * @param reciprocal 2^64 / q, less at most 1
 */
record Modulus(int value, long reciprocal) {
    static Modulus of(int value) {
        return new Modulus(value, Long.divideUnsigned(-1L, value));
    }

    /** The bits of the largest residue. */
    int bits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(value - 1);
    }

    /** Any number, to [0, q). */
    int reduce(long x) {
        // The quotient is off by at most 1, which leaves a rest in [-q, 2q).
        int rest = (int) (x - Math.multiplyHigh(x, reciprocal) * value);
        return lift(lift(rest) - value);
    }

    /** The multiple of q/4, from 0 to 3, that is nearest to a residue. */
    int nearestQuarter(int residue) {
        int scaled = 4 * residue + (value >> 1);
        int quarters = 0;
        for (int k = 1; k <= 4; k++) {
            quarters += (k * value - 1 - scaled) >>> 31;
        }
        return quarters & 3;
    }

    /** By Fermat's theorem, so q must be prime. */
    int invert(long x) {
        long base = reduce(x);
        long power = 1;
        for (int bit = Integer.highestOneBit(value - 2); bit > 0; bit >>= 1) {
            power = reduce(power * power);
            if (((value - 2) & bit) != 0) {
                power = reduce(power * base);
            }
        }
        return (int) power;
    }

    private int lift(int x) {
        return x + (value & (x >> 31));
    }
}
