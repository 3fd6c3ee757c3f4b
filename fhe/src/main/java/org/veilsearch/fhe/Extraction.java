package org.veilsearch.fhe;

import static org.veilsearch.fhe.NgsRing.DEGREE;

/**
 * The constant coefficient of an NGS scalar ciphertext as an LWE ciphertext modulo q: N values a, and then b. Its secret
 * is {@link RingSecret#extractionWeights}.
 */
final class Extraction {
    private Extraction() {}

    static int[] of(FheParameters parameters, int[] polynomial) {
        NgsRing ring = parameters.ring();
        VectorSpace space = parameters.space();
        double scale = (double) space.modulus() / ring.modulus();
        boolean underTernary = parameters.switchesUnderTernary();
        long factor = underTernary ? -4 : -1;
        int[] vector = new int[DEGREE + 1];
        for (int k = 0; k < DEGREE; k++) {
            vector[k] = space.reduce((long) Math.rint(scale * (double) (factor * polynomial[k])));
        }
        // The 1 of f = 1 + 4f' needs no secret.
        vector[DEGREE] = underTernary ? space.reduce((long) Math.rint(scale * polynomial[0])) : 0;
        return vector;
    }
}
