package org.veilsearch.pre;

import org.veilsearch.core.internal.random.RandomStream;

/**
 * Coefficients that are uniform in {-1, 0, 1}. Each 32 random bits are a fraction, whose first 16 digits in base 3 are
 * exactly uniform once Lemire's test has passed.
 */
record Ternary(int degree) implements Sampler {
    private static final int DIGITS = 16;
    private static final long PATTERNS = 43_046_721;
    private static final long WORD = 0xffffffffL;

    @Override
    public long[] draw(RandomStream random) {
        return accumulate(new long[degree], 1, random);
    }

    /** Without an array for the noise, whose allocation would be a sixth of a re-encryption. */
    @Override
    public long[] addTo(Ring ring, long[] element, int multiple, RandomStream random) {
        accumulate(element, multiple, random);
        for (int i = 0; i < element.length; i++) {
            element[i] = ring.lift(ring.lift(element[i]) - ring.modulus);
        }
        return element;
    }

    private long[] accumulate(long[] values, int multiple, RandomStream random) {
        for (int filled = 0; filled < values.length; ) {
            long bits = random.nextLong();
            filled = addDigits(values, filled, multiple, bits & WORD);
            filled = addDigits(values, filled, multiple, bits >>> Integer.SIZE);
        }
        return values;
    }

    /** Returns how many values are done afterwards. */
    private static int addDigits(long[] values, int start, int multiple, long bits) {
        if (((bits * PATTERNS) & WORD) < (WORD + 1) % PATTERNS) {
            return start;
        }
        long fraction = bits;
        for (int digit = 0; digit < DIGITS; digit++) {
            fraction = (fraction & WORD) * 3;
            if (start + digit < values.length) {
                values[start + digit] += multiple * ((fraction >>> Integer.SIZE) - 1);
            }
        }
        return start + DIGITS;
    }
}
