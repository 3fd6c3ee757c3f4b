package org.veilsearch.pre;

import java.util.Arrays;
import java.util.Optional;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.ring.WideNttRing;

/** The ring of PS-NTRUReEncrypt: x^n + 1, modulo a prime at which it splits. */
final class WideCyclotomicRing extends Ring {
    private final WideNttRing ntt;

    WideCyclotomicRing(PreParameters set) {
        super(set);
        this.ntt = new WideNttRing(degree, modulus, Kernel.active());
    }

    @Override
    Factor factor(long[] a) {
        long[] transformed = forwardNew(a);
        return other -> {
            long[] product = forwardNew(other);
            ntt.multiplyValues(product, product, transformed);
            ntt.inverse(product);
            return product;
        };
    }

    /** By Fermat's theorem, in time that does not depend on the element. */
    @Override
    Optional<long[]> inverse(long[] a) {
        long[] values = forwardNew(a);
        long[] power = values.clone();
        long exponent = modulus - 2;
        for (long bit = Long.highestOneBit(exponent) >> 1; bit > 0; bit >>= 1) {
            ntt.multiplyValues(power, power, power);
            if ((exponent & bit) != 0) {
                ntt.multiplyValues(power, power, values);
            }
        }
        ntt.inverse(power);
        boolean hasZero = Arrays.stream(values).reduce(0, (any, value) -> any | (value - 1)) < 0;
        return hasZero ? Optional.empty() : Optional.of(power);
    }

    private long[] forwardNew(long[] signed) {
        long[] values = new long[degree];
        for (int i = 0; i < degree; i++) {
            values[i] = lift(signed[i]);
        }
        ntt.forward(values);
        return values;
    }
}
