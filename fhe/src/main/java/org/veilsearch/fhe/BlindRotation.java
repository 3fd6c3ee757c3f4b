package org.veilsearch.fhe;

import static org.veilsearch.fhe.NgsRing.DEGREE;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.ring.NgsBlockTable;
import org.veilsearch.core.internal.ring.NgsKeyTable;

/** One half of a bootstrap, and its key: each entry of the secret vector as NGS vector ciphertexts. */
final class BlindRotation {
    private final VectorSpace space;
    private final int eighth;

    /** Rotates polynomials by their exponents. */
    private final BiConsumer<int[], int[]> table;

    /** The test vector and its negation, so that its product with any power of X is a range. */
    private final int[] testVector = new int[3 * DEGREE];

    BlindRotation(FheParameters parameters, Decoder in, Kernel form) {
        NgsRing ring = parameters.ring();
        List<int[]> ladders = parameters.rotationRungs();
        this.space = parameters.space();
        this.eighth = ring.eighth();
        int[] polynomial = new int[DEGREE];
        Arrays.setAll(polynomial, k -> k < DEGREE / 2 ? -eighth : eighth);
        if (parameters.blockLength() == 1) {
            this.table = new NgsKeyTable(ring.modulus(), ladders, parameters.keysPerStep(), () -> ring.read(in), form)
                    ::rotate;
        } else {
            int[] rungs = ladders.get(0);
            NgsBlockTable blocks = new NgsBlockTable(ring.modulus(), rungs, ladders.size(), () -> ring.read(in), form);
            this.table = blocks::rotate;
            // Two kernels that round differently would now and then part ways in mid-rotation, and give one gate two
            // unequal outputs that share much of their noise. One changed digit makes them part at the first step.
            polynomial[blocks.rounding()] += rungs[rungs.length - 1];
        }
        Arrays.setAll(testVector, k -> (k & DEGREE) == 0 ? polynomial[k % DEGREE] : -polynomial[k % DEGREE]);
    }

    static void writeKey(
            Encoder out, FheParameters parameters, BaseSecret secret, RingSecret ring, RandomStream random) {
        // Matrix NTRU has a key for whether an entry is 1, and one for whether it is -1.
        int[] bits = parameters.space().isLwe()
                ? secret.entries()
                : Arrays.stream(secret.entries())
                        .flatMap(entry -> IntStream.of((entry + 1) >> 1, entry >>> 31))
                        .toArray();
        List<int[]> ladders = parameters.rotationRungs();
        int keys = parameters.keysPerStep();
        for (int step = 0; step < ladders.size(); step++) {
            for (int rung : ladders.get(step)) {
                for (int key = 0; key < keys; key++) {
                    parameters.ring().write(out, ring.encryptConstant(bits[step * keys + key] * rung, random));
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
            System.arraycopy(testVector, Math.floorMod(-start, 2 * DEGREE), polynomials, i * DEGREE, DEGREE);
            for (int k = 0; k < n; k++) {
                exponents[i * n + k] = (space.isLwe() ? -1 : 1) * exponent(space, ciphertext[k]);
            }
        }
        table.accept(polynomials, exponents);
        int[][] results = new int[ciphertexts.size()][DEGREE];
        for (int k = 0; k < polynomials.length; k++) {
            // Every coefficient is shifted, because f H is not small where f 2H is.
            results[k / DEGREE][k % DEGREE] = polynomials[k] + eighth;
        }
        return Arrays.asList(results);
    }

    /** From modulo q to modulo 2N. Truncating, or rounding ties one way, would add noise. */
    static int exponent(VectorSpace space, int value) {
        return (int) Math.rint(2.0 * DEGREE * value / space.modulus());
    }
}
