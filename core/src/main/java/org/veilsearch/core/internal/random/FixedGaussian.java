package org.veilsearch.core.internal.random;

import java.math.BigDecimal;
import java.math.BigInteger;

/** The discrete Gaussian of one width around zero. Each draw reads the whole of a 63-bit table. Thread-safe. */
public final class FixedGaussian {
    private final long[] tail;

    public FixedGaussian(double sigma) {
        if (!(sigma >= 1 && sigma <= 10_000)) {
            throw new IllegalArgumentException("The width must be from 1 to 10,000: " + sigma);
        }
        this.tail = GaussianTail.table(new BigDecimal(sigma), 2, Long.SIZE - 1).stream()
                .mapToLong(BigInteger::longValueExact)
                .toArray();
    }

    public int[] sample(RandomStream random, int count) {
        int[] values = new int[count];
        for (int i = 0; i < count; i++) {
            long bits = random.nextLong();
            long draw = bits >>> 1;
            long size = 0;
            for (long entry : tail) {
                size += (draw - entry) >>> 63;
            }
            int sign = -(int) (bits & 1);
            values[i] = ((int) size ^ sign) - sign;
        }
        return values;
    }
}
