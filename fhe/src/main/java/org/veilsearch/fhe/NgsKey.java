package org.veilsearch.fhe;

import static org.veilsearch.fhe.NgsRing.DEGREE;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

/**
 * A secret key of NGS, the GSW-like scheme on NTRU that FINAL bootstraps with. It is f = 1 + 4f', with f' ternary,
 * modulo X^1024 + 1 and 912829. NGS alone has no bootstrapping: noise grows with each operation.
 *
 * <pre>{@code
 * NgsKey key = NgsKey.generate();
 * NgsScalar message = key.encryptScalar(1, 2, 3);              // 1 + 2X + 3X^2
 * NgsScalar product = message.multiply(key.encryptVector(true));
 * int[] coefficients = key.decrypt(product);
 * }</pre>
 */
public final class NgsKey {
    private static final Format FORMAT = new Format("NGSK", 1, "NGS secret key");
    private static final int PLAIN_MODULUS = 4;

    private final SecretBytes seed;
    private final KeyId id;
    private final int[] ternary;
    private final double[] transformedInverse;

    NgsKey(SecretBytes seed) {
        this.seed = seed;
        this.id = KeyId.of(seed);
        RandomStream random = RandomStream.keyed(Primitives.deriveKey(seed, "ngs secret"));
        int[] candidate;
        Optional<int[]> inverse;
        do {
            candidate = Samplers.ternary(random, DEGREE);
            inverse = NgsRing.invert(onePlusFourTimes(candidate));
        } while (inverse.isEmpty());
        this.ternary = candidate;
        this.transformedInverse = NgsRing.transform(inverse.get());
    }

    /** Draws a new key. */
    public static NgsKey generate() {
        return new NgsKey(SecretBytes.random(Primitives.KEY_BYTES));
    }

    /** Reads what {@link #encode} wrote. */
    public static NgsKey decode(SecretBytes encoded) {
        return new NgsKey(FORMAT.decodeSecret(encoded));
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return FORMAT.encodeSecret(seed);
    }

    /** Encrypts a polynomial of up to 1,024 coefficients from 0 to 3, the constant one first. */
    public NgsScalar encryptScalar(int... message) {
        if (message.length > DEGREE || Arrays.stream(message).anyMatch(m -> m < 0 || m >= PLAIN_MODULUS)) {
            throw new IllegalArgumentException("A message has up to " + DEGREE + " coefficients, each from 0 to 3");
        }
        int[] c = encryptConstant(0, RandomStream.fresh());
        for (int k = 0; k < message.length; k++) {
            c[k] = NgsRing.reduce(c[k] + 2L * NgsRing.EIGHTH * message[k]);
        }
        return new NgsScalar(id, c);
    }

    /** Encrypts a bit that scalar ciphertexts can be multiplied by, on the seven powers of 8. */
    public NgsVector encryptVector(boolean bit) {
        RandomStream random = RandomStream.fresh();
        int mask = -Boolean.compare(bit, false) >> 31;
        List<int[]> parts = Arrays.stream(NgsVector.LADDER.rungs())
                .mapToObj(rung -> encryptConstant(mask & rung, random))
                .toList();
        return new NgsVector(id, parts);
    }

    /** The 1,024 coefficients of the message, modulo 4. */
    public int[] decrypt(NgsScalar ciphertext) {
        id.requireSame(ciphertext.keyId());
        return Arrays.stream(phase(ciphertext.coefficients()))
                .map(NgsRing.Q::nearestQuarter)
                .toArray();
    }

    /** g/f + constant, for a fresh ternary g. A g that is used twice, or has a fixed weight, gives f away. */
    int[] encryptConstant(int constant, RandomStream random) {
        int[] c = NgsRing.multiply(Samplers.ternary(random, DEGREE), transformedInverse);
        c[0] = NgsRing.reduce((long) c[0] + constant);
        return c;
    }

    /** f c, in [0, Q). */
    int[] phase(int[] c) {
        return NgsRing.multiply(c, NgsRing.transform(onePlusFourTimes(ternary)));
    }

    /** The w for which coefficient 0 of f c, or else of f' c, is the dot product of c and w. */
    int[] extractionWeights(boolean ofTernary) {
        int[] factor = ofTernary ? ternary : onePlusFourTimes(ternary);
        int[] weights = new int[DEGREE];
        Arrays.setAll(weights, k -> k == 0 ? factor[0] : -factor[DEGREE - k]);
        return weights;
    }

    private static int[] onePlusFourTimes(int[] ternary) {
        int[] f = Arrays.stream(ternary).map(value -> PLAIN_MODULUS * value).toArray();
        f[0]++;
        return f;
    }
}
