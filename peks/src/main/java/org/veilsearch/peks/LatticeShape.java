package org.veilsearch.peks;

import java.util.function.Predicate;

/**
 * What finding a basis and sampling with it need to know of a ring, whatever the size of its modulus.
 *
 * @param smoothing sqrt(ln(4N 2^36) / 2) / pi, as a fixed constant because trapdoors depend on its every bit
 * @param basisBits the signed bits in which the basis is stored
 * @param trapdoorBits the same for a trapdoor
 */
record LatticeShape(
        int degree, long modulus, double smoothing, int basisBits, int trapdoorBits, Predicate<int[]> isInvertible) {
    /** A basis is good if its Gram-Schmidt norm is at most this times the root of q. */
    static final double BASIS_QUALITY = 1.17;

    /** The standard deviation of f and g. */
    double basisWidth() {
        return BASIS_QUALITY * Math.sqrt((double) modulus / (2.0 * degree));
    }

    double trapdoorWidth() {
        return BASIS_QUALITY * smoothing * Math.sqrt((double) modulus);
    }
}
