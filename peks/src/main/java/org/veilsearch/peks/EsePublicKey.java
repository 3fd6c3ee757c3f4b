package org.veilsearch.peks;

import java.security.MessageDigest;
import java.util.Arrays;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;
import org.veilsearch.core.internal.ring.NttRing;

/**
 * The senders' key of NTRU-ESE. Equal messages give equal ciphertexts, so a search is a look-up in any table.
 *
 * <p><b>It protects only messages that cannot be guessed.</b> Whoever has this key can encrypt a guess and compare, so
 * words, names and addresses are not hidden at all. Everyone sees which messages are equal, and how long each is.
 */
public final class EsePublicKey {
    static final int DEGREE = 1024;
    static final int MODULUS = 12289;
    static final int MODULUS_BITS = 14;
    static final NttRing RING = new NttRing(DEGREE, MODULUS);
    static final Format CIPHERTEXT = new Format("ESCT", 1, "ESE ciphertext");

    private static final Format FORMAT = new Format("ESPK", 1, "ESE public key");
    private static final byte COINS = 1;
    private static final byte PAD = 2;

    private final int[] h;
    private final int[] hValues;
    private final byte[] digest;

    EsePublicKey(int[] h) {
        this.h = h;
        this.hValues = RING.forwardNew(h);
        this.digest = Primitives.sha256()
                .digest(new Encoder()
                        .raw(FORMAT.label())
                        .packed(h, MODULUS_BITS)
                        .finish());
    }

    /** Reads what {@link #encode} wrote. */
    public static EsePublicKey decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, in -> {
            int[] h = in.packed(DEGREE, MODULUS_BITS, MODULUS);
            in.require(Arrays.stream(RING.forwardNew(h)).allMatch(value -> value != 0), "no private key gives it");
            return new EsePublicKey(h);
        });
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return FORMAT.encoder().packed(h, MODULUS_BITS).finishWithChecksum();
    }

    /** The message's one ciphertext under this key, which is 1,806 bytes longer than the message. */
    public byte[] encrypt(byte[] message) {
        // In h s + m, all of m comes from the coins and keys a pad. A short message in m would leave most of it known.
        RandomStream coins = stream(COINS, message);
        int[] capsule = RING.productOfValuesNew(RING.forwardNew(Samplers.ternary(coins, DEGREE)), hValues);
        int[] carried = Samplers.ternary(coins, DEGREE);
        RING.add(capsule, carried);
        return CIPHERTEXT
                .encoder()
                .packed(capsule, MODULUS_BITS)
                .bytes(padded(carried, message))
                .finishWithChecksum();
    }

    /** Adds the pad of a ternary polynomial, or takes it off. */
    byte[] padded(int[] carried, byte[] text) {
        byte[] trits = new byte[DEGREE];
        for (int i = 0; i < DEGREE; i++) {
            trits[i] = (byte) carried[i];
        }
        byte[] result = stream(PAD, trits).nextBytes(text.length);
        for (int i = 0; i < text.length; i++) {
            result[i] ^= text[i];
        }
        return result;
    }

    private RandomStream stream(byte purpose, byte[] input) {
        MessageDigest hash = Primitives.sha256();
        hash.update(digest);
        hash.update(purpose);
        return RandomStream.keyed(SecretBytes.copyOf(hash.digest(input)));
    }
}
