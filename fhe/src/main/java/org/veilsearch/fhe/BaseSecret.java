package org.veilsearch.fhe;

import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;

/** The secret key of a base scheme, whose ciphertexts a blind rotation takes. */
interface BaseSecret {
    static BaseSecret generate(FheParameters parameters, RandomStream random) {
        return parameters.space().isLwe()
                ? new LweSecret(parameters, random)
                : new MatrixSecret(parameters.space(), random);
    }

    /** The vector s. */
    int[] entries();

    /** For each value, a ciphertext with that phase plus fresh noise. */
    int[][] encrypt(int[] phases, RandomStream random);

    /** Encrypts likewise, and writes the shortest form, which {@link KeyRows} reads. */
    void writeRows(Encoder out, int[] phases, RandomStream random);

    /** In [0, q). */
    int phase(int[] ciphertext);

    static long dot(int[] secret, int[] vector) {
        long sum = 0;
        for (int i = 0; i < secret.length; i++) {
            sum += (long) secret[i] * vector[i];
        }
        return sum;
    }
}
