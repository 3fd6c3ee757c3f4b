package org.veilsearch.sdk;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.internal.Access;
import org.veilsearch.sdk.internal.Kind;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.state.LocalState;
import org.veilsearch.sdk.internal.state.Mark;

/**
 * A client of one service. Thread-safe, as are its collections.
 *
 * <pre>{@code
 * Veilsearch client = Veilsearch.builder(address, token).keyring(keyring).stateFolder(folder).build();
 * DocumentCollection cases = client.create("cases", CollectionOptions.of(Scheme.COMPACT));
 * cases.add(Document.ofText("note.txt", "The gas price rose"));
 * cases.search("gas price").hits();
 * }</pre>
 */
public final class Veilsearch {
    private final Connection connection;
    private final SecretBytes master;
    private final LocalState state;

    private Veilsearch(Builder builder, Keyring keyring) {
        this.connection = builder.connection;
        this.master = keyring.master();
        this.state = new LocalState(builder.stateFolder, master, builder.acceptRollback);
    }

    /** Starts a client for the service at this address, such as {@code http://127.0.0.1:8470}. */
    public static Builder builder(URI address, SecretBytes token) {
        return new Builder(new Connection(address, token));
    }

    /** Creates a collection, which takes the admin token. */
    public DocumentCollection create(String name, CollectionOptions options) {
        Limits.requireCollectionName(name);
        Kind kind = Kind.of(options.scheme());
        Kind.NewKeys schemeKeys = kind.newKeys(options);
        CollectionKeys keys = CollectionKeys.generate(name, options, schemeKeys.schemeKey());
        Epoch epoch = keys.firstEpoch();
        CollectionApi api = new CollectionApi(connection, name, keys.id());
        api.create(new Messages.NewCollection(
                keys.id(),
                options.scheme().toString(),
                options.keywords(),
                keys.seal(master),
                epoch.sign(keys.signer()),
                schemeKeys.serviceKey()));
        return kind.open(new Access(api, keys, epoch, state.of(keys.id())));
    }

    /** Opens a collection that this keyring created. Keep the result: it caches what makes searches fast. */
    public DocumentCollection open(String name) {
        Messages.CollectionDetails details =
                new CollectionApi(connection, Limits.requireCollectionName(name), null).details();
        CollectionKeys keys = CollectionKeys.open(master, name, details.sealedKeys());
        Epoch epoch = Epoch.verify(details.epoch(), keys.id(), keys.signer().verifier());
        LocalState.OfCollection local = state.of(keys.id());
        Mark known = local.read(Mark.EPOCH);
        local.advance(Mark.EPOCH, known, new Mark(epoch.number(), ""), epoch.number() >= known.version(), name);
        return Kind.of(keys.scheme())
                .open(new Access(new CollectionApi(connection, name, keys.id()), keys, epoch, local));
    }

    /** The collections that the token can read, by name, as the service describes them. */
    public List<CollectionInfo> list() {
        return CollectionApi.list(connection).stream()
                .<CollectionInfo>map(each -> new Listed(each.name(), each.scheme(), each.documents()))
                .toList();
    }

    private record Listed(String name, String scheme, long documents) implements CollectionInfo {}

    /** Collects a client's settings. Only the keyring is required. */
    public static final class Builder {
        private final Connection connection;
        private @Nullable Keyring keyring;
        private @Nullable Path stateFolder;
        private boolean acceptRollback;

        private Builder(Connection connection) {
            this.connection = connection;
        }

        public Builder keyring(Keyring keyring) {
            this.keyring = keyring;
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
            if (keyring == null) {
                throw new IllegalStateException("A client needs a keyring; call keyring() first");
            }
            return new Veilsearch(this, keyring);
        }
    }
}
