package org.veilsearch.sdk;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.internal.Kind;
import org.veilsearch.sdk.internal.OwnerAccess;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Profile;
import org.veilsearch.sdk.internal.sharing.RecipientAccess;
import org.veilsearch.sdk.internal.sharing.SignedGrant;
import org.veilsearch.sdk.internal.state.LocalState;

/**
 * A client of one service. Thread-safe, as are its collections.
 *
 * <pre>{@code
 * Veilsearch client = Veilsearch.builder(address, token).masterKey(keyring).stateFolder(folder).build();
 * DocumentCollection cases = client.create("cases", CollectionOptions.of(Scheme.COMPACT));
 * cases.add(Document.ofText("note.txt", "The gas price rose"));
 * cases.search("gas price").hits();
 * }</pre>
 */
public final class Veilsearch {
    private final Connection connection;
    private final SecretBytes master;
    private final LocalState state;

    private final @Nullable SignedGrant grant;

    private Veilsearch(Builder builder, SecretBytes master) {
        this.connection = builder.connect.apply(master);
        this.grant = builder.grant;
        this.master = master;
        this.state = new LocalState(builder.stateFolder, master, builder.acceptRollback);
    }

    /** Starts a client for the service at this address, such as {@code http://127.0.0.1:8470}. */
    public static Builder builder(URI address, SecretBytes token) {
        Connection connection = new Connection(address, token);
        return new Builder(master -> connection, null);
    }

    /** Starts a client that reads the one collection of a grant. Its master key must be that of the grant's recipient. */
    public static Builder builder(Grant grant) {
        return new Builder(
                master -> new Connection(
                                grant.address(), grant.content.open(master).token())
                        .refusedAs("Your grant of '" + grant.collectionName()
                                + "' was revoked, or the collection dropped; ask its owner"),
                grant.content);
    }

    /** Creates a collection, which takes the admin token. */
    public DocumentCollection create(String name, CollectionOptions options) {
        Limits.requireCollectionName(name);
        Kind kind = Kind.of(options.scheme());
        Kind.NewKeys schemeKeys = kind.newKeys(options);
        CollectionKeys keys = CollectionKeys.generate(name, options.scheme(), schemeKeys.schemeKey());
        Epoch epoch = keys.newEpoch(1, options.shareable());
        byte[] signed = epoch.sign(keys.signer());
        String id = keys.profile().id();
        CollectionApi api = new CollectionApi(connection, name, id);
        api.create(new Messages.NewCollection(
                id,
                options.scheme().toString(),
                options.keywords(),
                keys.seal(master),
                signed,
                schemeKeys.serviceKey(),
                epoch.capsuleKey()));
        return kind.open(OwnerAccess.of(api, keys, state.of(id), signed));
    }

    /** Opens a collection that this keyring created, or that of the grant. Keep the result: it caches what makes searches fast. */
    public DocumentCollection open(String name) {
        if (grant != null && grant.profile().name().equals(name)) {
            Profile profile = grant.profile();
            CollectionApi api = new CollectionApi(connection, name, profile.id());
            // Anyone can sign a grant with another collection's id, so its state is kept under the grant's signer too.
            return Kind.of(profile.scheme())
                    .open(new RecipientAccess(
                            api,
                            grant,
                            master,
                            state.of(profile.id() + "-" + profile.verifier().fingerprint())));
        }
        Messages.CollectionDetails details =
                new CollectionApi(connection, Limits.requireCollectionName(name), null).details();
        CollectionKeys keys = CollectionKeys.open(master, name, details.sealedKeys());
        Profile profile = keys.profile();
        CollectionApi api = new CollectionApi(connection, name, profile.id());
        return Kind.of(profile.scheme()).open(OwnerAccess.of(api, keys, state.of(profile.id()), details.epoch()));
    }

    /** The collections that the token can read, by name, as the service describes them. */
    public List<CollectionInfo> list() {
        return CollectionApi.list(connection).stream()
                .<CollectionInfo>map(each -> new Listed(each.name(), each.scheme(), each.documents()))
                .toList();
    }

    static SecretBytes load(MasterKey source) {
        SecretBytes master = source.load();
        if (master.length() != Primitives.KEY_BYTES) {
            throw new WrongKeyException(
                    "The master key has " + master.length() + " bytes; give " + Primitives.KEY_BYTES + " random ones");
        }
        return master;
    }

    private record Listed(String name, String scheme, long documents) implements CollectionInfo {}

    /** Collects a client's settings. Only the master key is required. */
    public static final class Builder {
        private final Function<SecretBytes, Connection> connect;
        private final @Nullable SignedGrant grant;
        private @Nullable MasterKey masterKey;
        private @Nullable Path stateFolder;
        private boolean acceptRollback;

        private Builder(Function<SecretBytes, Connection> connect, @Nullable SignedGrant grant) {
            this.connect = connect;
            this.grant = grant;
        }

        /** A {@link Keyring}, or your own source of the key. */
        public Builder masterKey(MasterKey masterKey) {
            this.masterKey = masterKey;
            return this;
        }

        /**
         * Where to keep, sealed, the cache and the newest state seen of each collection. Without a folder, the client
         * notices that a service has gone back to an older state only while a collection stays open.
         */
        public Builder stateFolder(Path folder) {
            this.stateFolder = folder;
            return this;
        }

        /** Takes whatever state the service has, even an older one. Set it once, after the service was restored. */
        public Builder acceptRollback(boolean accept) {
            this.acceptRollback = accept;
            return this;
        }

        public Veilsearch build() {
            if (masterKey == null) {
                throw new IllegalStateException(
                        "A client needs a keyring or another master key; call masterKey() first");
            }
            return new Veilsearch(this, load(masterKey));
        }
    }
}
