package org.veilsearch.sdk.internal.keys;

import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.text.Analyser;

/** A collection's secrets and settings. The service stores them, sealed under the keyring and bound to the name. */
public final class CollectionKeys {
    private static final SealedFormat FORMAT = new SealedFormat("CKEY", "collection's key set", 256);

    private final String name;
    private final String id;
    private final Scheme scheme;
    private final int analyserVersion;
    private final SecretBytes root;
    private final SecretBytes schemeKey;
    private final Signer signer;

    private CollectionKeys(
            String name, String id, Scheme scheme, int analyserVersion, SecretBytes root, SecretBytes schemeKey) {
        this.name = name;
        this.id = id;
        this.scheme = scheme;
        this.analyserVersion = analyserVersion;
        this.root = root;
        this.schemeKey = schemeKey;
        this.signer = new Signer(Primitives.deriveKey(root, "signing"));
    }

    public static CollectionKeys generate(String name, CollectionOptions options, SecretBytes schemeKey) {
        return new CollectionKeys(
                name,
                Ids.random(),
                options.scheme(),
                Analyser.LATEST,
                SecretBytes.random(Primitives.KEY_BYTES),
                schemeKey);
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
                        Ids.read(in),
                        knownScheme(name, in.string()),
                        in.i32(),
                        SecretBytes.copyOf(in.raw(Primitives.KEY_BYTES)),
                        SecretBytes.copyOf(in.bytes())),
                () -> new WrongKeyException("The collection '" + name
                        + "' belongs to another keyring; use the keyring that created it, or its recovery code"));
    }

    public byte[] seal(SecretBytes master) {
        return FORMAT.seal(
                sealingKey(master),
                name,
                out -> Ids.write(out, id)
                        .string(scheme.toString())
                        .i32(analyserVersion)
                        .raw(root.expose())
                        .bytes(schemeKey.expose()));
    }

    public String name() {
        return name;
    }

    public String id() {
        return id;
    }

    public Scheme scheme() {
        return scheme;
    }

    public int analyserVersion() {
        return analyserVersion;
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
        return Primitives.deriveKey(root, "identity");
    }

    /** Seals the manifests of an epoch. */
    public SecretBytes searchKey(int epoch) {
        return Primitives.deriveKey(root, "search", new Encoder().i32(epoch).finish());
    }

    /** The seed of an inbox's X-Wing key in an epoch. */
    SecretBytes receivingSeed(int epoch) {
        return Primitives.deriveKey(root, "receiving", new Encoder().i32(epoch).finish());
    }

    public Epoch firstEpoch() {
        return new Epoch(id, 1, scheme.isInbox() ? InboxKeyWrap.sendingKey(receivingSeed(1)) : new byte[0]);
    }

    private static SecretBytes sealingKey(SecretBytes master) {
        return Primitives.deriveKey(master, "collection keys");
    }

    private static Scheme knownScheme(String collection, String scheme) {
        try {
            return Scheme.named(scheme);
        } catch (VeilsearchException e) {
            throw new NewerFormatException(
                    "'" + collection + "' has the scheme " + scheme + ", of a later release; upgrade Veilsearch");
        }
    }
}
