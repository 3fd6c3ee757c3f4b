package org.veilsearch.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.sdk.internal.address.BearerTokens;

/**
 * A client of one service. It is thread-safe, as are its collections. Build one, keep it, and close it at the end.
 *
 * <pre>{@code
 * Veilsearch client = Veilsearch.builder(address, token).masterKey(keyring).build();
 * DocumentCollection cases = client.openOrCreate("cases", CollectionOptions.of(Scheme.COMPACT));
 * cases.add(Document.ofText("note.txt", "The gas price rose"));
 * cases.search("gas price").hits();
 * }</pre>
 */
public abstract class Veilsearch implements AutoCloseable {
    /** For the {@link Provider}. Applications use a {@link Builder}. */
    protected Veilsearch() {}

    /** Starts a client for the service at this address, such as {@code http://127.0.0.1:8470}. */
    public static Builder builder(URI address, SecretBytes token) {
        BearerTokens.text(token);
        return builder(address, () -> token);
    }

    /** As {@link #builder(URI, SecretBytes)}, for a token that is renewed. The supplier is asked before each request. */
    public static Builder builder(URI address, Supplier<SecretBytes> token) {
        Addresses.require(address);
        return new Builder(address, token, null);
    }

    /** As {@link #builder(URI, SecretBytes)}, for a token that comes from configuration. */
    public static Builder builder(URI address, String token) {
        return builder(address, SecretBytes.copyOf(token.strip().getBytes(UTF_8)));
    }

    /** Starts a client that reads the one collection of a grant. Its master key must be that of the grant's recipient. */
    public static Builder builder(Grant grant) {
        return new Builder(grant.address(), null, grant);
    }

    /** Creates a collection, which takes the admin token or a {@linkplain Creators creator's}. */
    public abstract DocumentCollection create(String name, CollectionOptions options);

    /**
     * Opens a collection that this master key created, or that of the grant. Opening it again costs one small request.
     * It is a {@link RollbackException} if the name now means another collection than this client knows.
     */
    public abstract DocumentCollection open(String name);

    /**
     * Opens a collection, and first creates it if there is none. The options of one that exists are not compared. If one
     * that this client knows has vanished, that is a {@link RollbackException}, and only {@link #create} starts anew.
     */
    public abstract DocumentCollection openOrCreate(String name, CollectionOptions options);

    /** Whether this client has used a collection of its own with this name at the service, and not dropped it. It makes no request. */
    public abstract boolean remembers(String name);

    /**
     * Moves a collection under another master key, as when this client's has leaked. It takes the admin token. Every
     * document and earlier version is copied under new keys, through memory alone, and the copy is verified before it takes
     * the collection's place. If this fails, the collection is as it was. After an outage or a crash the copy stays, and
     * calling this again goes on with it. Any other failure drops the copy.
     *
     * <p>Documents get new ids, and the collection's tokens, invitations and grants end. Build a client with the new key to
     * open it afterwards.
     *
     * @return the live documents that were moved, which are none if the collection was under the new key already
     */
    public abstract Report changeMasterKey(String name, MasterKey newKey, ProgressListener listener);

    /**
     * Moves an inbox of release 1 to the latest format, in the way of {@link #changeMasterKey} and under the same master
     * key. It can be resumed in the same way, and likewise gives documents new ids and ends tokens, invitations and grants.
     *
     * @return the live documents that were moved, which are none if the collection needed no upgrade
     */
    public abstract Report upgrade(String name, ProgressListener listener);

    /**
     * This client under another master key, such as a {@linkplain TenantKeys tenant's}. It opens only that key's
     * collections, and shares this client's token, connections, memory and cache. It costs no request, so take one whenever
     * you need it. Closing it does nothing, and closing this client ends it too.
     */
    public abstract Veilsearch withMasterKey(MasterKey masterKey);

    /** Manages the tokens with which applications create collections. It takes the admin token. */
    public abstract Creators creators();

    /** The collections that the token can read, by name, as the service describes them. */
    public abstract List<CollectionInfo> list();

    /** Fails with a {@link ServiceException} unless the service answers and accepts the token. */
    public abstract void ping();

    /** Releases the client's memory, files and connections. Its collections cannot be used afterwards. */
    @Override
    public abstract void close();

    /** Collects a client's settings. Only the master key is required. */
    public static final class Builder {
        private static final long DEFAULT_CACHE_BYTES = 20L << 30;

        private final URI address;
        private final @Nullable Supplier<SecretBytes> token;
        private final @Nullable Grant grant;
        private long cacheBytes = DEFAULT_CACHE_BYTES;
        private IndexListener indexListener = (collection, step, done, total) -> {};
        private ConnectionOptions options = ConnectionOptions.defaults();
        private long memoryBytes = Runtime.getRuntime().maxMemory() / 4;
        private @Nullable MasterKey masterKey;
        private @Nullable Path stateFolder;
        private boolean temporaryState;
        private boolean acceptRollback;

        private Builder(URI address, @Nullable Supplier<SecretBytes> token, @Nullable Grant grant) {
            this.address = address;
            this.token = token;
            this.grant = grant;
        }

        /** A {@link Keyring}, or your own source of the key. */
        public Builder masterKey(MasterKey masterKey) {
            this.masterKey = masterKey;
            return this;
        }

        /**
         * Where to keep, sealed, the cache and what this client has seen of each collection, by which it notices that a
         * service has gone back. The default is the command line's folder: the system property {@code veilsearch.home}, the
         * variable {@code VEILSEARCH_HOME}, or {@code ~/.veilsearch}.
         */
        public Builder stateFolder(Path folder) {
            this.stateFolder = folder;
            this.temporaryState = false;
            return this;
        }

        /** For tests on a throwaway service: the client has no state folder, and forgets everything when it is closed. */
        public Builder temporaryState() {
            this.temporaryState = true;
            return this;
        }

        /** Time-outs, retries and TLS. */
        public Builder connection(ConnectionOptions options) {
            this.options = options;
            return this;
        }

        /** Changes some of the {@link #connection} options, and keeps the others as they have been set. */
        public Builder adjustConnection(UnaryOperator<ConnectionOptions> change) {
            return connection(change.apply(options));
        }

        /**
         * About how much heap to spend on the keys of collections and the opened pages of their indexes. Past it, the
         * least used are let go, and loaded again when needed. The default is a quarter of the heap.
         */
        public Builder memoryBytes(long bytes) {
            this.memoryBytes = bytes;
            return this;
        }

        /**
         * How much disk the sealed cache may take, for all collections together. Past it, the least recently used files
         * are deleted. It must hold any one collection's part of it. The default is 20 GiB.
         */
        public Builder cacheBytes(long bytes) {
            this.cacheBytes = bytes;
            return this;
        }

        /** Hears how far the client has come in getting a collection's index, which a first search waits for. */
        public Builder indexListener(IndexListener listener) {
            this.indexListener = listener;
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
            return Providers.LOADED.connect(new Provider.Settings(
                    address,
                    token,
                    grant,
                    Keyring.checked(masterKey),
                    options,
                    temporaryState ? null : Objects.requireNonNullElseGet(stateFolder, this::defaultFolder),
                    memoryBytes,
                    cacheBytes,
                    indexListener,
                    acceptRollback));
        }

        /** Two recipients of one collection would have files of the same names, so each gets a folder of its own. */
        private Path defaultFolder() {
            Path home = Stream.of(System.getProperty("veilsearch.home"), System.getenv("VEILSEARCH_HOME"))
                    .filter(given -> given != null && !given.isEmpty())
                    .findFirst()
                    .map(Path::of)
                    .orElseGet(() -> Path.of(System.getProperty("user.home"), ".veilsearch"));
            return grant == null
                    ? home
                    : home.resolve("recipients")
                            .resolve(Ids.require(grant.recipient().replace("-", "")));
        }
    }
}
