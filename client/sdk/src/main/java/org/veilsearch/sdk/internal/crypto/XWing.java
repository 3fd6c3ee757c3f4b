package org.veilsearch.sdk.internal.crypto;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.hpke.HPKE;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;

/** HPKE with X-Wing, HKDF-SHA-256 and AES-256-GCM. A message is the encapsulation and then the ciphertext. */
public final class XWing {
    public static final int PUBLIC_KEY_BYTES = 1216;

    private static final int ENCAPSULATION_BYTES = 1120;
    private static final byte[] NOTHING = {};

    private final AsymmetricCipherKeyPair pair;

    /** The seed is X-Wing's private key itself, so no library's way of deriving one can change under stored data. */
    public XWing(SecretBytes seed) {
        this.pair = hpke().deserializePrivateKey(seed.expose(), null);
    }

    /** Seals a message and its context to one key. Some bad keys show only when they are used. */
    public static BinaryOperator<byte[]> to(byte[] publicKey) {
        if (publicKey.length != PUBLIC_KEY_BYTES) {
            throw badKey();
        }
        AsymmetricKeyParameter recipient = orBadKey(() -> hpke().deserializePublicKey(publicKey));
        return (message, context) -> {
            byte[][] sealed = orBadKey(() -> hpke().seal(recipient, context, NOTHING, message, null, null, null));
            return new Encoder().raw(sealed[1]).raw(sealed[0]).finish();
        };
    }

    public byte[] publicKey() {
        return hpke().serializePublicKey(pair.getPublic());
    }

    /** The message, or empty unless it was sealed to this key, in this context. */
    public Optional<byte[]> open(byte[] sealed, byte[] context) {
        try {
            byte[] ciphertext = Arrays.copyOfRange(sealed, ENCAPSULATION_BYTES, sealed.length);
            return Optional.of(hpke().open(
                            Arrays.copyOf(sealed, ENCAPSULATION_BYTES),
                            pair,
                            context,
                            NOTHING,
                            ciphertext,
                            null,
                            null,
                            null));
        } catch (InvalidCipherTextException | IllegalArgumentException | IllegalStateException e) {
            // A short message, or a point of low order in the key agreement, fails with an unchecked exception.
            return Optional.empty();
        }
    }

    private static <T> T orBadKey(KeyUse<T> use) {
        try {
            return use.run();
        } catch (InvalidCipherTextException | IllegalArgumentException | IllegalStateException e) {
            throw badKey();
        }
    }

    private static DamagedDataException badKey() {
        return new DamagedDataException(
                "The key to encrypt to is not an X-Wing public key; ask its owner for a new one");
    }

    private static HPKE hpke() {
        return new HPKE(HPKE.mode_base, HPKE.kem_X_WING, HPKE.kdf_HKDF_SHA256, HPKE.aead_AES_GCM256);
    }

    private interface KeyUse<T> {
        T run() throws InvalidCipherTextException;
    }
}
