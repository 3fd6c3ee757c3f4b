package org.veilsearch.pre;

import org.veilsearch.core.internal.random.FixedGaussian;
import org.veilsearch.core.internal.random.RandomStream;

/** A distribution of small polynomials. Only rejected draws change its time, and no address depends on the result. */
interface Sampler {
    long[] draw(RandomStream random);

    /** Adds a multiple of a draw to an element, in place. */
    default long[] addTo(Ring ring, long[] element, int multiple, RandomStream random) {
        return ring.add(element, multiple, draw(random));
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
            long[] taken = new long[SecretPlaces.words(degree)];
            SecretPlaces.takePlaces(random, degree, taken, minusOnes);
            long[] negative = taken.clone();
            SecretPlaces.takePlaces(random, degree, taken, ones);
            long[] values = new long[degree];
            for (int i = 0; i < degree; i++) {
                values[i] = ((taken[i >> 6] >>> i) & 1) - 2 * ((negative[i >> 6] >>> i) & 1);
            }
            return values;
        };
    }

    static long[] widened(int[] values) {
        long[] wide = new long[values.length];
        for (int i = 0; i < values.length; i++) {
            wide[i] = values[i];
        }
        return wide;
    }
}
