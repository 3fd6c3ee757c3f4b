package org.veilsearch.sdk;

import org.veilsearch.sdk.internal.armour.Armour;
import org.veilsearch.sdk.internal.crypto.IdentityKey;

/** The public key with which an owner shares a collection with you. It follows from your master key, and is no secret. */
public final class Identity {
    private final IdentityKey key;

    private Identity(IdentityKey key) {
        this.key = key;
    }

    /** The identity of a keyring or other master key. */
    public static Identity of(MasterKey master) {
        return new Identity(IdentityKey.of(Keyring.checked(master)));
    }

    /** Reads what {@link #encode} or {@link #encodeAsText} wrote. The text may be quoted in a mail. */
    public static Identity decode(byte[] encoded) {
        return new Identity(IdentityKey.decode(Armour.IDENTITY.read(encoded)));
    }

    /** The bytes to give to an owner. */
    public byte[] encode() {
        return key.encode();
    }

    /** The same as ASCII text, to paste into a message. */
    public byte[] encodeAsText() {
        return Armour.IDENTITY.write(encode());
    }

    /** For both people to compare over another channel, to know that nobody swapped the identity. */
    public String fingerprint() {
        return key.fingerprint();
    }
}
