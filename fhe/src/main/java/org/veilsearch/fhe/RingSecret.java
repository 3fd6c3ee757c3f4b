package org.veilsearch.fhe;

import static org.veilsearch.fhe.NgsRing.DEGREE;

import java.util.Arrays;
import java.util.Optional;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

/** The secret of the ring layer: f = 1 + 4f', with f' ternary. */
final class RingSecret {
    private final NgsRing ring;
    private final int[] ternary;
    private final double[] transformedInverse;

    RingSecret(NgsRing ring, RandomStream random) {
        int[] candidate;
        Optional<int[]> inverse;
        do {
            candidate = Samplers.ternary(random, DEGREE);
            inverse = ring.invert(onePlusFourTimes(candidate));
        } while (inverse.isEmpty());
        this.ring = ring;
        this.ternary = candidate;
        this.transformedInverse = NgsRing.transform(inverse.get());
    }

    /** g/f + constant, for a fresh g. A g that is used twice, or has a fixed weight, gives f away. */
    int[] encryptConstant(int constant, RandomStream random) {
        int[] c = ring.multiply(ring.noise(random), transformedInverse);
        c[0] = ring.reduce((long) c[0] + constant);
        return c;
    }

    /** f c, in [0, Q). */
    int[] phase(int[] c) {
        return ring.multiply(c, NgsRing.transform(onePlusFourTimes(ternary)));
    }

    /** The w for which coefficient 0 of f c, or else of f' c, is the dot product of c and w. */
    int[] extractionWeights(boolean ofTernary) {
        int[] factor = ofTernary ? ternary : onePlusFourTimes(ternary);
        int[] weights = new int[DEGREE];
        Arrays.setAll(weights, k -> k == 0 ? factor[0] : -factor[DEGREE - k]);
        return weights;
    }

    private static int[] onePlusFourTimes(int[] ternary) {
        int[] f = Arrays.stream(ternary).map(value -> 4 * value).toArray();
        f[0]++;
        return f;
    }
}
