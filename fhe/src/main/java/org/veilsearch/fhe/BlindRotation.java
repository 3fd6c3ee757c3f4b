package org.veilsearch.fhe;

import static org.veilsearch.fhe.NgsRing.DEGREE;
import static org.veilsearch.fhe.NgsRing.EIGHTH;

import java.util.Arrays;
import java.util.List;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.ring.NgsKeyTable;

/** The first half of a bootstrap, and its key: each entry of the secret vector as NGS vector ciphertexts. */
final class BlindRotation {
    private final VectorSpace space;
    private final NgsKeyTable table;

    BlindRotation(FheParameters parameters, Decoder in, Kernel form) {
        this.space = parameters.space();
        this.table = new NgsKeyTable(
                NgsRing.MODULUS,
                parameters.rotationRungs(),
                parameters.keysPerPosition(),
                () -> NgsRing.read(in),
                form);
    }

    static void writeKey(Encoder out, FheParameters parameters, BaseSecret secret, NgsKey ring, RandomStream random) {
        List<int[]> ladders = parameters.rotationRungs();
        for (int position = 0; position < ladders.size(); position++) {
            int entry = secret.entries()[position];
            int[] isOneAndIsMinusOne = {(entry + 1) >> 1, entry >>> 31};
            for (int rung : ladders.get(position)) {
                for (int key = 0; key < parameters.keysPerPosition(); key++) {
                    NgsRing.write(out, ring.encryptConstant(isOneAndIsMinusOne[key] * rung, random));
                }
            }
        }
    }

    /**
     * For each ciphertext, an NGS scalar ciphertext whose constant coefficient hides 1 if the phase is between q/4 and
     * 3q/4, and 0 otherwise.
     */
    List<int[]> apply(List<int[]> ciphertexts) {
        int n = space.dimension();
        int[] polynomials = new int[ciphertexts.size() * DEGREE];
        int[] exponents = new int[ciphertexts.size() * n];
        for (int i = 0; i < ciphertexts.size(); i++) {
            int[] ciphertext = ciphertexts.get(i);
            int start = space.isLwe() ? exponent(space, ciphertext[n]) : 0;
            for (int k = 0; k < DEGREE; k++) {
                // X^start times the test vector, whose first half is -H and whose second is H.
                polynomials[i * DEGREE + k] = ((k - start + DEGREE / 2) & DEGREE) == 0 ? -EIGHTH : EIGHTH;
            }
            for (int k = 0; k < n; k++) {
                exponents[i * n + k] = (space.isLwe() ? -1 : 1) * exponent(space, ciphertext[k]);
            }
        }
        table.rotate(polynomials, exponents);
        int[][] results = new int[ciphertexts.size()][DEGREE];
        for (int k = 0; k < polynomials.length; k++) {
            // Every coefficient is shifted, because f H is not small where f 2H is.
            results[k / DEGREE][k % DEGREE] = polynomials[k] + EIGHTH;
        }
        return Arrays.asList(results);
    }

    /** From modulo q to modulo 2N. Truncating, or rounding ties one way, would add noise. */
    static int exponent(VectorSpace space, int value) {
        return (int) Math.rint(2.0 * DEGREE * value / space.modulus());
    }
}
