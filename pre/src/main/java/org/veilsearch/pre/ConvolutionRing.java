package org.veilsearch.pre;

import java.util.Optional;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.ring.CyclicRing;

/** The ring of NTRUReEncrypt: x^n - 1, modulo 2048. */
final class ConvolutionRing extends Ring {
    private final CyclicRing cyclic;

    ConvolutionRing(PreParameters set) {
        super(set);
        this.cyclic = new CyclicRing(degree, Kernel.active());
    }

    @Override
    Factor factor(long[] a) {
        double[] transformed = cyclic.forwardNew(a);
        return other -> cyclic.productNew(other, transformed);
    }

    @Override
    Optional<long[]> inverse(long[] a) {
        return cyclic.inverseNew(a);
    }
}
