package org.veilsearch.sdk.internal;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.Endings;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.UnfinishedCopy;
import org.veilsearch.sdk.CollectionInfo;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Creators;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.MasterKey;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Provider;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.Kind;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.http.AccessApi;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.http.CreatorApi;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Profile;
import org.veilsearch.sdk.internal.sharing.DueRotation;
import org.veilsearch.sdk.internal.sharing.RecipientAccess;
import org.veilsearch.sdk.internal.sharing.SignedGrant;
import org.veilsearch.sdk.internal.state.AccessHistory;
import org.veilsearch.sdk.internal.state.KnownName;
import org.veilsearch.sdk.internal.state.LocalState;

/** Creates and opens a client's collections, and hands out the same one again for as long as it is in memory. */
final class Client extends Veilsearch {
    /** A collection holds its encoded keys, an epoch and a small manifest. */
    private static final int COLLECTION_BYTES = 64 << 10;

    private final Provider.Settings settings;
    private final Connection connection;
    private final SecretBytes master;
    private final LocalState state;
    private final @Nullable SignedGrant grant;

    /** Whether the connection and the state are another client's, which closes them. */
    private final boolean borrowed;

    Client(Provider.Settings settings) {
        this.settings = settings;
        master = settings.master();
        grant = (SignedGrant) settings.grant();
        connection = grant == null
                ? new Connection(settings.address(), requireNonNull(settings.token()), settings.connection())
                : new Connection(grant.address(), grant.open(master).token(), settings.connection())
                        .refusedAs("Your grant of '" + grant.collectionName()
                                + "' was revoked, or the collection dropped; ask its owner");
        state = new LocalState(settings);
        borrowed = false;
    }

    private Client(Client lender, SecretBytes master) {
        this.settings = lender.settings;
        this.master = master;
        this.grant = null;
        this.connection = lender.connection;
        this.state = lender.state.under(master);
        this.borrowed = true;
    }

    @Override
    public Veilsearch withMasterKey(MasterKey masterKey) {
        SecretBytes other = masterKey.load();
        if (other.length() != Primitives.KEY_BYTES) {
            throw new WrongKeyException(
                    "The master key has " + other.length() + " bytes; give " + Primitives.KEY_BYTES + " random ones");
        } else if (grant != null) {
            throw new VeilsearchException("A grant opens only under its recipient's key; build a client with a token");
        }
        return new Client(this, other);
    }

    @Override
    public Creators creators() {
        return new CreatorApi(connection);
    }

    @Override
    public DocumentCollection create(String name, CollectionOptions options) {
        KnownName known = known(name);
        Kind kind = Kinds.of(options.scheme());
        Kind.NewKeys schemeKeys = kind.newKeys(options);
        connection.requireCurrentService();
        CollectionKeys keys = CollectionKeys.generate(name, options.scheme(), schemeKeys.schemeKey());
        byte[] signed = store(keys, schemeKeys, options.keywords(), options.shareable());
        known.created(keys.profile().id());
        return keep(name, signed, () -> asOwner(keys, signed, true));
    }

    @Override
    public DocumentCollection open(String name) {
        if (grant != null && grant.collectionName().equals(name)) {
            api(grant.profile()).details();
            return keep(name, new byte[0], () -> asRecipient(grant));
        }
        KnownName known = known(name);
        Messages.CollectionDetails details = new CollectionApi(connection, name, null).details();
        CollectionKeys keys = state.memory()
                .keep(
                        List.of(master, name, ByteBuffer.wrap(details.epoch()), CollectionKeys.class),
                        COLLECTION_BYTES,
                        () -> CollectionKeys.open(master, name, details.sealedKeys()));
        Profile profile = keys.profile();
        new AccessHistory(state.of(profile.id().hex()), name).reconcile(details.endings(), new AccessApi(api(profile)));
        known.opened(profile.id(), keys.predecessor());
        return keep(
                name,
                details.epoch(),
                () -> asOwner(keys, details.epoch(), !details.endings().equals(Endings.HIDDEN)));
    }

    @Override
    public DocumentCollection openOrCreate(String name, CollectionOptions options) {
        KnownName known = known(name);
        return CollectionApi.unless(ErrorCode.UNKNOWN_COLLECTION, () -> open(name))
                .or(() -> {
                    known.requireUnused();
                    return CollectionApi.unless(ErrorCode.COLLECTION_EXISTS, () -> create(name, options));
                })
                .orElseGet(() -> open(name));
    }

    @Override
    public boolean remembers(String name) {
        return known(name).isInUse();
    }

    @Override
    public Report changeMasterKey(String name, MasterKey newKey, ProgressListener listener) {
        SecretBytes newMaster = newKey.load();
        if (newMaster.length() != Primitives.KEY_BYTES || newMaster.equals(master)) {
            throw new WrongKeyException("The new master key is the old one, or has another length; give "
                    + Primitives.KEY_BYTES + " new random bytes");
        } else if (grant != null) {
            throw new VeilsearchException(
                    "A grant only reads '" + grant.collectionName() + "'; ask its owner for a new grant");
        }
        Provider.Settings renewed = new Provider.Settings(
                settings.address(),
                settings.token(),
                null,
                newMaster,
                settings.connection(),
                settings.stateFolder(),
                settings.memoryBytes(),
                settings.cacheBytes(),
                settings.indexListener(),
                false);
        try (Client withNewKey = new Client(renewed)) {
            return new KeyChange(this, withNewKey, connection, newMaster).run(name, listener);
        }
    }

    @Override
    public Report upgrade(String name, ProgressListener listener) {
        return new KeyChange(this, this, connection, master).upgrade(name, listener);
    }

    @Override
    public List<CollectionInfo> list() {
        return CollectionApi.list(connection, Integer.MAX_VALUE).stream()
                .<CollectionInfo>map(each -> new Listed(each.name(), each.scheme(), each.documents()))
                .toList();
    }

    @Override
    public void ping() {
        CollectionApi.list(connection, 0);
    }

    @Override
    public void close() {
        if (!borrowed) {
            connection.close();
            state.close();
        }
    }

    /** Creates the collection of these keys on the service, and returns its signed first epoch. */
    byte[] store(CollectionKeys keys, Kind.NewKeys schemeKeys, int keywords, boolean shareable) {
        Profile profile = keys.profile();
        Epoch epoch = keys.firstEpoch(Kinds.of(profile.scheme()).takesSenders(), shareable);
        byte[] signed = epoch.sign(keys.signer());
        api(profile)
                .create(new Messages.NewCollection(
                        profile.id().hex(),
                        profile.scheme().toString(),
                        keywords,
                        keys.seal(master),
                        signed,
                        schemeKeys.serviceKey(),
                        epoch.capsuleKey()));
        return signed;
    }

    /** Opens a collection whose name is only for a while, and so is not remembered. */
    DocumentCollection openUnnamed(CollectionKeys keys) {
        return Kinds.of(keys.profile().scheme())
                .open(asOwner(keys, api(keys.profile()).details().epoch(), true));
    }

    /**
     * The signed epoch tells whether it is still the same collection, with the same keys. The master key keeps it from
     * the clients of other keys, which share this memory.
     */
    private DocumentCollection keep(String name, byte[] epoch, Supplier<Access> access) {
        return state.memory().keep(List.of(master, name, ByteBuffer.wrap(epoch)), COLLECTION_BYTES, () -> {
            Access made = access.get();
            return Kinds.of(made.profile().scheme()).open(made);
        });
    }

    private Access asOwner(CollectionKeys keys, byte[] epoch, boolean informed) {
        Profile profile = keys.profile();
        LocalState.OfCollection local = state.of(profile.id().hex());
        OwnerAccess owner = OwnerAccess.of(Kinds.of(profile.scheme()), api(profile), keys, local, epoch, informed);
        owner.epochs().rotateWhenDueBy(new DueRotation(owner));
        return owner;
    }

    /** Anyone can sign a grant with another collection's id, so its state is kept under its signer too. */
    private Access asRecipient(SignedGrant grant) {
        Profile profile = grant.profile();
        LocalState.OfCollection local = state.of(profile.id() + "-" + grant.fingerprint());
        return new RecipientAccess(Kinds.of(profile.scheme()), api(profile), grant, master, local);
    }

    private KnownName known(String name) {
        if (UnfinishedCopy.isNamed(name)) {
            throw new VeilsearchException(UnfinishedCopy.explain(name));
        }
        return new KnownName(state, connection.address(), Limits.requireCollectionName(name));
    }

    private CollectionApi api(Profile profile) {
        return new CollectionApi(connection, profile.name(), profile.id());
    }

    private record Listed(String name, String scheme, long documents) implements CollectionInfo {}
}
