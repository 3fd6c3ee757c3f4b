package org.veilsearch.sdk.internal.sharing;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.pre.PrePrivateKey;
import org.veilsearch.sdk.internal.access.Kind;
import org.veilsearch.sdk.internal.crypto.IdentityKey;
import org.veilsearch.sdk.internal.crypto.XWing;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;

/**
 * A recipient's keys for one epoch, which the service keeps for it.
 *
 * @param searchKey empty for an inbox
 */
record GrantEpoch(Epoch.Id epoch, PrePrivateKey capsuleKey, SecretBytes searchKey) {
    private static final Format FORMAT = new Format("GREP", 1, "grant's key set");

    static GrantEpoch open(byte[] signed, SignedGrant grant, XWing identity, Kind kind) {
        byte[] content = unseal(FORMAT, signed, grant, identity);
        int searchKeyBytes = kind.takesSenders() ? 0 : Primitives.KEY_BYTES;
        return FORMAT.decode(
                content,
                in -> new GrantEpoch(
                        Epoch.Id.read(in),
                        PrePrivateKey.decode(SecretBytes.copyOf(in.bytes())),
                        SecretBytes.copyOf(in.raw(in.i32(searchKeyBytes, searchKeyBytes)))));
    }

    byte[] seal(CollectionKeys owner, String grant, IdentityKey recipient) {
        byte[] content = epoch.writeTo(FORMAT.encoder())
                .bytes(capsuleKey.encode().expose())
                .bytes(searchKey.expose())
                .finish();
        return seal(FORMAT, content, owner, grant, recipient);
    }

    /** Seals content to the recipient, and signs that. */
    static byte[] seal(Format format, byte[] content, CollectionKeys owner, String grant, IdentityKey recipient) {
        return owner.signer()
                .sign(
                        format,
                        out -> out.bytes(recipient.seal(content, SignedGrant.context(format, owner.profile(), grant))));
    }

    static byte[] unseal(Format format, byte[] signed, SignedGrant grant, XWing identity) {
        return identity.open(
                        grant.profile().verifier().open(format, signed, Decoder::bytes),
                        SignedGrant.context(format, grant.profile(), grant.id()))
                .orElseThrow(() -> format.damaged("it belongs to another grant"));
    }
}
