package org.veilsearch.pre;

import java.util.List;
import java.util.stream.IntStream;
import org.veilsearch.core.internal.random.FixedGaussian;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

/** A distribution of small polynomials. Only rejected draws change its time, and no address depends on the result. */
interface Sampler {
    long[] draw(RandomStream random);

    /** Each 32 random bits are a fraction, whose first 16 digits in base 3 are exactly uniform once Lemire's test has passed. */
static Sampler ternary(int degree) {
    int digits = 16;
    long patterns = 43_046_721;
    long word = 0xffffffffL;
    return random -> {
        long[] values = new long[degree];
        for (int filled = 0; filled < degree; ) {
            long bits = random.nextLong();
            for (int half = 0; half < 2 && filled < degree; half++, bits >>>= Integer.SIZE) {
                long fraction = bits & word;
                if ((fraction * patterns & word) >= (word + 1) % patterns) {
                    for (int end = Math.min(degree, filled + digits); filled < end; filled++, fraction &= word) {
                        fraction *= 3;
                        values[filled] = (fraction >>> Integer.SIZE) - 1;
                    }
                }
            }
        }
        return values;
    };
}

    static Sampler binary(int degree) {
        return random -> {
            byte[] bytes = random.nextBytes(degree / Byte.SIZE);
            long[] bits = new long[degree];
            for (int i = 0; i < degree; i++) {
                bits[i] = (bytes[i >> 3] >> (i & 7)) & 1;
            }
            return bits;
        };
    }

    static Sampler gaussian(int degree, double sigma) {
        FixedGaussian gaussian = new FixedGaussian(sigma);
        return random -> widened(gaussian.sample(random, degree));
    }

    /** Exactly so many coefficients are 1 and -1. */
    static Sampler fixedWeight(int degree, int ones, int minusOnes) {
        return random -> {
            long[] taken = new long[(degree + 63) / 64];
            takePlaces(random, degree, taken, minusOnes);
            long[] negative = taken.clone();
            takePlaces(random, degree, taken, ones);
            long[] values = new long[degree];
            for (int i = 0; i < degree; i++) {
                values[i] = ((taken[i >> 6] >>> i) & 1) - 2 * ((negative[i >> 6] >>> i) & 1);
            }
            return values;
        };
    }

    /** F1 F2 + F3, in which each part has its weight of ones and as many minus ones. */
    static Sampler productForm(Ring ring, int first, int second, int third) {
        List<Sampler> parts = IntStream.of(first, second, third)
                .mapToObj(weight -> fixedWeight(ring.degree, weight, weight))
                .toList();
        return random -> {
            long[] values =
                    ring.factor(parts.get(0).draw(random)).times(parts.get(1).draw(random));
            long[] added = parts.get(2).draw(random);
            for (int i = 0; i < values.length; i++) {
                values[i] = ring.centre(values[i]) + added[i];
            }
            return values;
        };
    }

    /** Sets so many more bits, touching every word for each. */
    private static void takePlaces(RandomStream random, int degree, long[] taken, int count) {
        for (int left = count; left > 0; ) {
            int place = random.nextInt(degree);
            long wasTaken = 0;
            for (int word = 0; word < taken.length; word++) {
                long bit = (1L << place) & (((word ^ (place >> 6)) - 1L) >> 63);
                wasTaken |= taken[word] & bit;
                taken[word] |= bit;
            }
            left -= 1 - Long.bitCount(wasTaken);
        }
    }

    private static long[] widened(int[] values) {
        long[] wide = new long[values.length];
        for (int i = 0; i < values.length; i++) {
            wide[i] = values[i];
        }
        return wide;
    }
}
