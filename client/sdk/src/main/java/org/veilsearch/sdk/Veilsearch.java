package org.veilsearch.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.sdk.internal.OpenCollections;
import org.veilsearch.sdk.internal.http.Addresses;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.sharing.SignedGrant;
import org.veilsearch.sdk.internal.state.LocalState;
import org.veilsearch.sdk.internal.state.MemoryBudget;

/**
 * A client of one service. It is thread-safe, as are its collections, and needs no closing. Build one and keep it.
 *
 * <pre>{@code
 * Veilsearch client = Veilsearch.builder(address, token).masterKey(keyring).stateFolder(folder).build();
 * DocumentCollection cases = client.openOrCreate("cases", CollectionOptions.of(Scheme.COMPACT));
 * cases.add(Document.ofText("note.txt", "The gas price rose"));
 * cases.search("gas price").hits();
 * }</pre>
 */
public final class Veilsearch {
    private final Connection connection;
    private final OpenCollections collections;

    private Veilsearch(Builder builder, SecretBytes master) {
        this.connection = builder.connect.apply(master, builder.options);
        LocalState state = new LocalState(
                builder.stateFolder, master, builder.acceptRollback, new MemoryBudget(builder.memoryBytes));
        this.collections = new OpenCollections(connection, master, state, builder.grant);
    }

    /** Starts a client for the service at this address, such as {@code http://127.0.0.1:8470}. */
    public static Builder builder(URI address, SecretBytes token) {
        Addresses.require(address);
        return new Builder((master, options) -> new Connection(address, token, options), null);
    }

    /** As {@link #builder(URI, SecretBytes)}, for a token that comes from configuration. */
    public static Builder builder(URI address, String token) {
        return builder(address, SecretBytes.copyOf(token.strip().getBytes(UTF_8)));
    }

    /** Starts a client that reads the one collection of a grant. Its master key must be that of the grant's recipient. */
    public static Builder builder(Grant grant) {
        return new Builder(
                (master, options) -> new Connection(
                                grant.address(), grant.content.open(master).token(), options)
                        .refusedAs("Your grant of '" + grant.collectionName()
                                + "' was revoked, or the collection dropped; ask its owner"),
                grant.content);
    }

    /** Creates a collection, which takes the admin token. */
    public DocumentCollection create(String name, CollectionOptions options) {
        return collections.create(name, options);
    }

    /** Opens a collection that this master key created, or that of the grant. Opening it again costs one small request. */
    public DocumentCollection open(String name) {
        return collections.open(name);
    }

    /** Opens a collection, and first creates it if there is none. The options of one that exists are not compared. */
    public DocumentCollection openOrCreate(String name, CollectionOptions options) {
        return unless(ErrorCode.UNKNOWN_COLLECTION, () -> open(name))
                .or(() -> unless(ErrorCode.COLLECTION_EXISTS, () -> create(name, options)))
                .orElseGet(() -> open(name));
    }

    /** The collections that the token can read, by name, as the service describes them. */
    public List<CollectionInfo> list() {
        return CollectionApi.list(connection, Integer.MAX_VALUE).stream()
                .<CollectionInfo>map(each -> new Listed(each.name(), each.scheme(), each.documents()))
                .toList();
    }

    /** Fails with a {@link ServiceException} unless the service answers and accepts the token. */
    public void ping() {
        CollectionApi.list(connection, 0);
    }

    static SecretBytes load(MasterKey source) {
        SecretBytes master = source.load();
        if (master.length() != Primitives.KEY_BYTES) {
            throw new WrongKeyException(
                    "The master key has " + master.length() + " bytes; give " + Primitives.KEY_BYTES + " random ones");
        }
        return master;
    }

    private static Optional<DocumentCollection> unless(ErrorCode refusal, Supplier<DocumentCollection> attempt) {
        try {
            return Optional.of(attempt.get());
        } catch (ServiceException e) {
            if (CollectionApi.isRefusal(e, refusal)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private record Listed(String name, String scheme, long documents) implements CollectionInfo {}

    /** Collects a client's settings. Only the master key is required. */
    public static final class Builder {
        private final BiFunction<SecretBytes, ConnectionOptions, Connection> connect;
        private final @Nullable SignedGrant grant;
        private ConnectionOptions options = ConnectionOptions.defaults();
        private long memoryBytes = Runtime.getRuntime().maxMemory() / 4;
        private @Nullable MasterKey masterKey;
        private @Nullable Path stateFolder;
        private boolean acceptRollback;

        private Builder(BiFunction<SecretBytes, ConnectionOptions, Connection> connect, @Nullable SignedGrant grant) {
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
         * notices that a service has gone back to an older state only for as long as it lives.
         */
        public Builder stateFolder(Path folder) {
            this.stateFolder = folder;
            return this;
        }

        /** Time-outs, retries and TLS. */
        public Builder connection(ConnectionOptions options) {
            this.options = options;
            return this;
        }

        /**
         * About how much heap to spend on the keys and tables of collections. Past it, the least recently used let go of
         * theirs, and load them again when needed. The one in use may exceed it. The default is a quarter of the heap.
         */
        public Builder memoryBytes(long bytes) {
            this.memoryBytes = bytes;
            return this;
        }

        /** Takes whatever state the service has, even an older one. Set it once, after the service was restored. */
        public Builder acceptRollback(boolean accept) {
            this.acceptRollback = accept;
            return this;
        }

        /** Loads the master key. It makes no request. */
        public Veilsearch build() {
            if (masterKey == null) {
                throw new IllegalStateException(
                        "A client needs a keyring or another master key; call masterKey() first");
            }
            return new Veilsearch(this, load(masterKey));
        }
    }
}
