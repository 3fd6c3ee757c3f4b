package org.veilsearch.pre;

import java.util.Arrays;
import java.util.Optional;
import org.veilsearch.core.internal.ring.NttRing;

/** The same ring as {@link WideCyclotomicRing}. With a modulus of up to 30 bits, products take half the time. */
final class NarrowCyclotomicRing extends Ring {
    private final NttRing ntt;

    NarrowCyclotomicRing(PreParameters set) {
        super(set);
        this.ntt = new NttRing(degree, Math.toIntExact(modulus));
    }

    @Override
    Factor factor(long[] a) {
        int[] transformed = forwardNew(a);
        return other -> {
            int[] product = forwardNew(other);
            ntt.multiplyValues(product, product, transformed);
            return coefficients(product);
        };
    }

    @Override
    Optional<long[]> inverse(long[] a) {
        int[] values = forwardNew(a);
        long[] inverse = coefficients(ntt.invertValuesNew(values));
        boolean hasZero = Arrays.stream(values).reduce(0, (any, value) -> any | (value - 1)) < 0;
        return hasZero ? Optional.empty() : Optional.of(inverse);
    }

    private int[] forwardNew(long[] signed) {
        int[] values = new int[degree];
        for (int i = 0; i < values.length; i++) {
            values[i] = ntt.lift((int) signed[i]);
        }
        ntt.forward(values);
        return values;
    }

    private long[] coefficients(int[] values) {
        ntt.inverse(values);
        return Sampler.widened(values);
    }
}
