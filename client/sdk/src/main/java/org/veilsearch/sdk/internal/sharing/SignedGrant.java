package org.veilsearch.sdk.internal.sharing;

import java.net.URI;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.sdk.internal.crypto.IdentityKey;
import org.veilsearch.sdk.internal.crypto.Verifier;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Profile;

/** A {@link Grant}, read and checked. */
public final class SignedGrant extends Grant {
    private static final Format FORMAT = new Format("GRNT", 1, "grant");

    private final byte[] encoded;
    private final Profile profile;
    private final String id;
    private final URI address;
    private final String recipient;

    /** The token and the scheme's key, sealed to the recipient. */
    private final byte[] sealed;

    private SignedGrant(byte[] encoded, Verifier owner, Decoder in) {
        this.encoded = encoded;
        String name = Limits.requireCollectionName(in.string());
        this.profile =
                new Profile(name, new CollectionId(Ids.read(in)), Profile.knownScheme(in.string()), in.i32(), owner);
        this.id = Ids.read(in);
        this.address = Addresses.read(in);
        this.recipient = in.string();
        this.sealed = in.bytes();
    }

    public static SignedGrant verify(byte[] encoded) {
        return Verifier.openSelfSigned(FORMAT, encoded, (owner, in) -> new SignedGrant(encoded, owner, in));
    }

    @Override
    public byte[] encode() {
        return encoded.clone();
    }

    @Override
    public String collectionName() {
        return profile.name();
    }

    @Override
    public URI address() {
        return address;
    }

    @Override
    public String fingerprint() {
        return profile.verifier().fingerprint();
    }

    @Override
    public String recipient() {
        return recipient;
    }

    public Profile profile() {
        return profile;
    }

    public String id() {
        return id;
    }

    static byte[] sign(CollectionKeys keys, String id, URI address, IdentityKey recipient, Secrets secrets) {
        Profile profile = keys.profile();
        byte[] content = FORMAT.encoder()
                .bytes(secrets.token.expose())
                .bytes(secrets.schemeKey.expose())
                .finish();
        return keys.signer().sign(FORMAT, out -> {
            profile.writeTo(out.raw(profile.verifier().key()).string(profile.name()));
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

    DamagedDataException lacksKeysOf(int epoch) {
        return new DamagedDataException("The service has no keys of epoch " + epoch
                + " for this grant; ask the owner of '" + profile.name() + "' to rotate");
    }

    /** With the signer's key in it, nobody can sign another's sealed secrets as their own. */
    static byte[] context(Format format, Profile profile, String id) {
        return new Encoder()
                .raw(format.label())
                .raw(profile.verifier().key())
                .string(profile.id().hex())
                .string(id)
                .finish();
    }

    /** What stays the same in every epoch. */
    public record Secrets(SecretBytes token, SecretBytes schemeKey) {}
}
