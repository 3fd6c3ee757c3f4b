package org.veilsearch.sdk.internal.crypto;

import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;

/** The X-Wing public key to which an owner seals a recipient's keys. */
public record IdentityKey(byte[] key) {
    private static final Format FORMAT = new Format("IDEN", 1, "identity");

    public static IdentityKey of(SecretBytes master) {
        return new IdentityKey(secret(master).publicKey());
    }

    public static IdentityKey decode(byte[] encoded) {
        IdentityKey identity =
                FORMAT.decodeWithChecksum(encoded, in -> new IdentityKey(in.raw(XWing.PUBLIC_KEY_BYTES)));
        try {
            identity.seal(new byte[0], new byte[0]);
        } catch (DamagedDataException e) {
            throw FORMAT.damaged("it is not a public key");
        }
        return identity;
    }

    public byte[] encode() {
        return FORMAT.encoder().raw(key).finishWithChecksum();
    }

    public String fingerprint() {
        return Verifier.fingerprint(key);
    }

    public static XWing secret(SecretBytes master) {
        return new XWing(Primitives.deriveKey(master, "recipient identity"));
    }

    public byte[] seal(byte[] message, byte[] context) {
        return XWing.to(key).apply(message, context);
    }
}
