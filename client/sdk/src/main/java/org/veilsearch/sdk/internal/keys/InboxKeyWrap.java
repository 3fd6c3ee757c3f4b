package org.veilsearch.sdk.internal.keys;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.hpke.HPKE;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;

/** The wrap of an inbox: HPKE with X-Wing, HKDF-SHA-256 and AES-256-GCM, to the key of an epoch. */
public final class InboxKeyWrap {
    private static final Format FORMAT = new Format("HKEY", 1, "document's key");
    private static final int ENCAPSULATION_BYTES = 1120;
    private static final int SEALED_KEY_BYTES = Primitives.KEY_BYTES + 16;
    private static final byte[] NOTHING = {};

    private InboxKeyWrap() {}

    public static KeyWrap to(Epoch epoch) {
        AsymmetricKeyParameter recipient = hpke().deserializePublicKey(epoch.sendingKey());
        return (dataKey, context) -> {
            try {
                byte[][] sealed = hpke().seal(recipient, info(context), NOTHING, dataKey.expose(), null, null, null);
                return FORMAT.encoder()
                        .i32(epoch.number())
                        .raw(sealed[1])
                        .raw(sealed[0])
                        .finish();
            } catch (InvalidCipherTextException e) {
                throw new IllegalStateException("HPKE failed", e);
            }
        };
    }

    /** Opens what was wrapped in any epoch up to the current one. */
    public static KeyWrap.Opener opener(CollectionKeys keys, Epoch current) {
        Map<Integer, AsymmetricCipherKeyPair> pairs = new ConcurrentHashMap<>();
        return (wrapped, context) -> FORMAT.decode(wrapped, in -> {
            AsymmetricCipherKeyPair pair =
                    pairs.computeIfAbsent(in.i32(1, current.number()), epoch -> pair(keys.receivingSeed(epoch)));
            byte[] encapsulation = in.raw(ENCAPSULATION_BYTES);
            byte[] sealed = in.raw(SEALED_KEY_BYTES);
            try {
                return SecretBytes.copyOf(
                        hpke().open(encapsulation, pair, info(context), NOTHING, sealed, null, null, null));
            } catch (InvalidCipherTextException | IllegalArgumentException | IllegalStateException e) {
                // A point of low order fails in the key agreement, with an unchecked exception.
                throw FORMAT.damaged("it was not wrapped for this inbox and document");
            }
        });
    }

    static byte[] sendingKey(SecretBytes seed) {
        return hpke().serializePublicKey(pair(seed).getPublic());
    }

    /** The seed is X-Wing's private key itself, so no library's way of deriving one can change under stored data. */
    private static AsymmetricCipherKeyPair pair(SecretBytes seed) {
        return hpke().deserializePrivateKey(seed.expose(), null);
    }

    private static byte[] info(String context) {
        return FORMAT.encoder().string(context).finish();
    }

    private static HPKE hpke() {
        return new HPKE(HPKE.mode_base, HPKE.kem_X_WING, HPKE.kdf_HKDF_SHA256, HPKE.aead_AES_GCM256);
    }
}
