package org.veilsearch.fhe;

import static org.veilsearch.fhe.NgsRing.DEGREE;
import static org.veilsearch.fhe.NgsRing.NARROW;

import java.util.Arrays;
import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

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
    private final RingSecret secret;

    NgsKey(SecretBytes seed) {
        this.seed = seed;
        this.id = KeyId.of(seed);
        this.secret = new RingSecret(NARROW, RandomStream.keyed(Primitives.deriveKey(seed, "ngs secret")));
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
        int[] c = secret.encryptConstant(0, RandomStream.fresh());
        for (int k = 0; k < message.length; k++) {
            c[k] = NARROW.reduce(c[k] + 2L * NARROW.eighth() * message[k]);
        }
        return new NgsScalar(id, c);
    }

    /** Encrypts a bit that scalar ciphertexts can be multiplied by, on the seven powers of 8. */
    public NgsVector encryptVector(boolean bit) {
        RandomStream random = RandomStream.fresh();
        int mask = -Boolean.compare(bit, false) >> 31;
        List<int[]> parts = Arrays.stream(NgsVector.LADDER.rungs())
                .mapToObj(rung -> secret.encryptConstant(mask & rung, random))
                .toList();
        return new NgsVector(id, parts);
    }

    /** The 1,024 coefficients of the message, modulo 4. */
    public int[] decrypt(NgsScalar ciphertext) {
        id.requireSame(ciphertext.keyId());
        return Arrays.stream(secret.phase(ciphertext.coefficients()))
                .map(NARROW.q()::nearestQuarter)
                .toArray();
    }

    RingSecret secret() {
        return secret;
    }
}
