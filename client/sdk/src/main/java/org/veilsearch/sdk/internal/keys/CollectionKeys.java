package org.veilsearch.sdk.internal.keys;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.peks.WrapMasterKey;
import org.veilsearch.pre.PreParameters;
import org.veilsearch.pre.PrePrivateKey;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.crypto.Signer;
import org.veilsearch.sdk.internal.crypto.XWing;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.sdk.internal.text.Analyser;

/** A collection's secrets and settings. The service stores them, sealed under the keyring and bound to the name. */
public final class CollectionKeys {
    private static final SealedFormat FORMAT = new SealedFormat(new Format("CKEY", 2, "collection's key set"), 256);
    private static final SealedFormat CAPSULE_SECRET = new SealedFormat("CSEC", "epoch's capsule secret", 0);

    private final SecretBytes root;
    private final SecretBytes schemeKey;
    private final @Nullable Predecessor inherited;

    private final Signer signer;
    private final Profile profile;

    private CollectionKeys(
            String name,
            CollectionId id,
            Scheme scheme,
            int analyserVersion,
            SecretBytes root,
            SecretBytes schemeKey,
            @Nullable Predecessor inherited) {
        this.inherited = inherited;
        this.root = root;
        this.schemeKey = schemeKey;
        this.signer = new Signer(Primitives.deriveKey(root, "signing"));
        this.profile = new Profile(name, id, scheme, analyserVersion, signer.verifier());
    }

    public static CollectionKeys generate(String name, Scheme scheme, SecretBytes schemeKey) {
        SecretBytes root = SecretBytes.random(Primitives.KEY_BYTES);
        return new CollectionKeys(name, CollectionId.random(), scheme, Analyser.LATEST, root, schemeKey, null);
    }

    /**
     * Keys for a copy that is to take this collection's place. All are new but the identity key, which opens no stored object.
     * Without it, an add would know none of the copied documents again.
     */
    public CollectionKeys successor(String name, SecretBytes newSchemeKey) {
        SecretBytes newRoot = SecretBytes.random(Primitives.KEY_BYTES);
        return new CollectionKeys(
                name,
                CollectionId.random(),
                profile.scheme(),
                profile.analyserVersion(),
                newRoot,
                newSchemeKey,
                new Predecessor(identityKey(), profile.id()));
    }

    public CollectionKeys renamed(String name) {
        return new CollectionKeys(
                name, profile.id(), profile.scheme(), profile.analyserVersion(), root, schemeKey, inherited);
    }

    public static CollectionKeys open(SecretBytes master, String name, byte[] sealed) {
        if (sealed.length == 0) {
            throw new VeilsearchException(
                    "This token cannot open '" + name + "'; use an owner's token or the admin token");
        }
        return FORMAT.open(
                sealingKey(master),
                name,
                sealed,
                in -> new CollectionKeys(
                        name,
                        new CollectionId(Ids.read(in)),
                        Profile.knownScheme(in.string()),
                        in.i32(),
                        SecretBytes.copyOf(in.raw(Primitives.KEY_BYTES)),
                        SecretBytes.copyOf(in.bytes()),
                        in.version() > 1 && in.flag()
                                ? new Predecessor(in.secret(), new CollectionId(Ids.read(in)))
                                : null),
                () -> new WrongKeyException("The collection '" + name
                        + "' belongs to another keyring; use the keyring that created it, or its recovery code"));
    }

    public byte[] seal(SecretBytes master) {
        return FORMAT.seal(sealingKey(master), profile.name(), out -> {
            profile.writeTo(out).raw(root.expose()).bytes(schemeKey.expose()).flag(inherited != null);
            Optional.ofNullable(inherited).ifPresent(old -> Ids.write(out.secret(old.identityKey), old.id.hex()));
        });
    }

    public Profile profile() {
        return profile;
    }

    /** The collection whose place this one took. */
    public Optional<CollectionId> predecessor() {
        return Optional.ofNullable(inherited).map(Predecessor::id);
    }

    /** What the scheme put here when the collection was created. */
    public SecretBytes schemeKey() {
        return schemeKey;
    }

    public Signer signer() {
        return signer;
    }

    /** Wraps data keys for the owner alone. */
    public SecretBytes wrappingKey() {
        return Primitives.deriveKey(root, "wrapping");
    }

    /** Keys the hashes by which an add knows a document again. */
    public SecretBytes identityKey() {
        return inherited == null ? vouchingKey() : inherited.identityKey;
    }

    /** Keys the MAC that spares the owner's own documents a ranked inbox's audit. It is never inherited. */
    public SecretBytes vouchingKey() {
        return Primitives.deriveKey(root, "identity");
    }

    /** Seals what the service keeps for the owner about epochs and grants. */
    public SecretBytes notesKey() {
        return Primitives.deriveKey(root, "notes");
    }

    /** Keys the receipts by which the owner's devices tell a document that it removed from one that an inbox lost. */
    public SecretBytes receiptKey() {
        return Primitives.deriveKey(root, "receipts");
    }

    /** Seals the manifests of an epoch. */
    public SecretBytes searchKey(Epoch.Id epoch) {
        return Primitives.deriveKey(root, "search", epoch.writeTo(new Encoder()).finish());
    }

    /** Proves that a document is from this sender. An invitation holds its own, and the owner can derive them all. */
    public SecretBytes keyOf(Origin.Sender sender) {
        return Primitives.deriveKey(
                root, "sender", sender.writeTo(new Encoder()).finish());
    }

    /** A new shareable inbox has keyword wraps, and any other shareable collection capsules. */
    public Epoch firstEpoch(boolean takesSenders, boolean shareable) {
        Epoch plain = newEpoch(1, List.of(), takesSenders);
        if (shareable && takesSenders && profile.scheme() == Scheme.PEKS) {
            WrapMasterKey key = WrapMasterKey.generate();
            return withSharing(plain, key.publicKey().encode(), key.encode());
        }
        return shareable ? withNewCapsuleKey(plain) : plain;
    }

    public Epoch epochAfter(Epoch current) {
        Epoch plain = newEpoch(current.id().number() + 1, current.ancestorsOfNext(), current.takesSenders());
        if (current.hasKeywordWraps()) {
            return withSharing(plain, current.capsuleKey(), sharingSecret(current));
        }
        return current.isShareable() ? withNewCapsuleKey(plain) : plain;
    }

    private Epoch newEpoch(int number, List<String> ancestors, boolean takesSenders) {
        byte[] sendingKey = takesSenders ? receivingKey(number).publicKey() : new byte[0];
        return new Epoch(
                profile.id(), new Epoch.Id(number, Ids.random()), ancestors, sendingKey, new byte[0], new byte[0]);
    }

    private Epoch withNewCapsuleKey(Epoch plain) {
        PrePrivateKey secret = PrePrivateKey.generate(PreParameters.N1024);
        return withSharing(plain, secret.publicKey().encode(), secret.encode());
    }

    private Epoch withSharing(Epoch plain, byte[] publicKey, SecretBytes secret) {
        byte[] sealed = CAPSULE_SECRET.seal(notesKey(), plain.id().salt(), out -> out.bytes(secret.expose()));
        return new Epoch(profile.id(), plain.id(), plain.ancestors(), plain.sendingKey(), publicKey, sealed);
    }

    private SecretBytes sharingSecret(Epoch epoch) {
        return CAPSULE_SECRET.open(
                notesKey(), epoch.id().salt(), epoch.sealedSecret(), in -> SecretBytes.copyOf(in.bytes()));
    }

    /** The key from which the keys of an inbox's grants are extracted. */
    public WrapMasterKey grantKey(Epoch epoch) {
        return WrapMasterKey.decode(sharingSecret(epoch));
    }

    /** The secret serves only to make re-encryption keys. The owner never opens a capsule, so none can be used to probe this key. */
    public PrePrivateKey capsuleSecret(Epoch epoch) {
        return PrePrivateKey.decode(sharingSecret(epoch));
    }

    /** The key is never shared, and follows from the number alone, so the owner opens documents of every past epoch. */
    XWing receivingKey(int epoch) {
        return new XWing(
                Primitives.deriveKey(root, "receiving", new Encoder().i32(epoch).finish()));
    }

    private static SecretBytes sealingKey(SecretBytes master) {
        return Primitives.deriveKey(master, "collection keys");
    }

    private record Predecessor(SecretBytes identityKey, CollectionId id) {}
}
