package org.veilsearch.peks;

import static org.veilsearch.peks.EsePublicKey.DEGREE;
import static org.veilsearch.peks.EsePublicKey.MODULUS;
import static org.veilsearch.peks.EsePublicKey.MODULUS_BITS;
import static org.veilsearch.peks.EsePublicKey.RING;

import java.security.MessageDigest;
import java.util.Arrays;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

/**
 * The receiver's key of NTRU-ESE: efficiently searchable encryption, after the encrypt-with-hash of Bellare, Boldyreva
 * and O'Neill, on ternary NTRU with N = 1024 and q = 12289. <b>It protects only messages that cannot be guessed</b>; see
 * {@link EsePublicKey}.
 *
 * <pre>{@code
 * EsePrivateKey key = EsePrivateKey.generate();
 * byte[] stored = key.publicKey().encrypt(randomId);                 // any sender
 * Arrays.equals(stored, key.publicKey().encrypt(randomId));          // a search: true
 * key.decrypt(stored);                                               // the receiver
 * }</pre>
 */
public final class EsePrivateKey {
    private static final Format FORMAT = new Format("ESSK", 1, "ESE private key");

    private final SecretBytes seed;
    private final int[] fValues;
    private final EsePublicKey publicKey;

    /** f = 1 + 3F and h = 3g/f, for ternary F and g. */
    EsePrivateKey(SecretBytes seed) {
        RandomStream random = RandomStream.keyed(Primitives.deriveKey(seed, "ese secret"));
        this.seed = seed;
        this.fValues = invertibleValues(random, 1);
        this.publicKey =
                new EsePublicKey(RING.productOfValuesNew(invertibleValues(random, 0), RING.invertValuesNew(fValues)));
    }

    /** Draws a new key. */
    public static EsePrivateKey generate() {
        return new EsePrivateKey(SecretBytes.random(Primitives.KEY_BYTES));
    }

    /** Reads what {@link #encode} wrote. */
    public static EsePrivateKey decode(SecretBytes encoded) {
        return new EsePrivateKey(FORMAT.decodeSecret(encoded));
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return FORMAT.encodeSecret(seed);
    }

    /** The half that may be published. */
    public EsePublicKey publicKey() {
        return publicKey;
    }

    /**
     * Returns the message.
     *
     * @throws WrongKeyException if encrypting the result does not give this ciphertext again
     */
    public byte[] decrypt(byte[] ciphertext) {
        byte[] message = EsePublicKey.CIPHERTEXT.decodeWithChecksum(ciphertext, in -> {
            int[] carried = phases(in.packed(DEGREE, MODULUS_BITS, MODULUS));
            Arrays.setAll(carried, i -> centredModulo3(carried[i]));
            return publicKey.padded(carried, in.bytes());
        });
        if (!MessageDigest.isEqual(ciphertext, publicKey.encrypt(message))) {
            throw new WrongKeyException(
                    "The ESE ciphertext is for another key, or was forged; use the key that it was encrypted to");
        }
        return message;
    }

    /** 3 g s + f m over the integers. Its standard deviation is 91, and only beyond 6144 would it wrap. */
    int[] phases(int[] capsule) {
        int[] phases = RING.productOfValuesNew(RING.forwardNew(capsule), fValues);
        Arrays.setAll(phases, i -> RING.centre(phases[i]));
        return phases;
    }

    /** For sizes up to q/2, without a divide instruction, whose time can vary. */
    static int centredModulo3(int value) {
        int positive = value + 1 + 3 * MODULUS;
        return positive - 3 * (int) ((positive * 43691L) >>> 17) - 1;
    }

    /** The values of a constant plus three times a ternary polynomial, of which none is zero. */
    private static int[] invertibleValues(RandomStream random, int constant) {
        while (true) {
            int[] coefficients = Samplers.ternary(random, DEGREE);
            Arrays.setAll(coefficients, i -> 3 * coefficients[i]);
            coefficients[0] += constant;
            int[] values = RING.forwardNew(coefficients);
            if (Arrays.stream(values).allMatch(value -> value != 0)) {
                return values;
            }
        }
    }
}
