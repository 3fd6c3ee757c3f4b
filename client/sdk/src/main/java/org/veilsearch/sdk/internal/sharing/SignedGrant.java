package org.veilsearch.sdk.internal.sharing;

import java.net.URI;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.internal.http.Addresses;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Profile;
import org.veilsearch.sdk.internal.keys.Verifier;

/**
 * The content of a {@link Grant}.
 *
 * @param recipient the fingerprint of the identity to which the token and the scheme's key are sealed
 */
public record SignedGrant(Profile profile, String id, URI address, String recipient, byte[] sealed) {
    private static final Format FORMAT = new Format("GRNT", 1, "grant");

    public static SignedGrant verify(byte[] encoded) {
        return Verifier.openSelfSigned(FORMAT, encoded, (owner, in) -> {
            String name = Limits.requireCollectionName(in.string());
            Profile profile = new Profile(name, Ids.read(in), Profile.knownScheme(in.string()), in.i32(), owner);
            return new SignedGrant(profile, Ids.read(in), Addresses.read(in), in.string(), in.bytes());
        });
    }

    static byte[] sign(CollectionKeys keys, String id, URI address, IdentityKey recipient, Secrets secrets) {
        Profile profile = keys.profile();
        byte[] content = FORMAT.encoder()
                .bytes(secrets.token.expose())
                .bytes(secrets.schemeKey.expose())
                .finish();
        return keys.signer().sign(FORMAT, out -> {
            Ids.write(out.raw(profile.verifier().key()).string(profile.name()), profile.id())
                    .string(profile.scheme().toString())
                    .i32(profile.analyserVersion());
            Ids.write(out, id)
                    .string(address.toString())
                    .string(recipient.fingerprint())
                    .bytes(recipient.seal(content, context(FORMAT, profile, id)));
        });
    }

    public Secrets open(SecretBytes master) {
        byte[] content = IdentityKey.secret(master)
                .open(sealed, context(FORMAT, profile, id))
                .orElseThrow(() -> new WrongKeyException(
                        "The grant is for the identity %s, and this keyring's is %s; use that keyring, or ask the owner for a new grant"
                                .formatted(recipient, IdentityKey.of(master).fingerprint())));
        return FORMAT.decode(
                content, in -> new Secrets(SecretBytes.copyOf(in.bytes()), SecretBytes.copyOf(in.bytes())));
    }

    /** With the signer's key in it, nobody can sign another's sealed secrets as their own. */
    static byte[] context(Format format, Profile profile, String id) {
        return new Encoder()
                .raw(format.label())
                .raw(profile.verifier().key())
                .string(profile.id())
                .string(id)
                .finish();
    }

    /** What stays the same in every epoch. */
    public record Secrets(SecretBytes token, SecretBytes schemeKey) {}
}
