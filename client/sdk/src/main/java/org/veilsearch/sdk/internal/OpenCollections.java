package org.veilsearch.sdk.internal;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.Kind;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Profile;
import org.veilsearch.sdk.internal.sharing.RecipientAccess;
import org.veilsearch.sdk.internal.sharing.SignedGrant;
import org.veilsearch.sdk.internal.state.LocalState;
import org.veilsearch.sdk.internal.state.MemoryBudget;

/** Creates and opens a client's collections, and hands out the same one again for as long as it is in memory. */
public final class OpenCollections {
    /** Its encoded keys, an epoch and a small manifest. */
    private static final long COLLECTION_BYTES = 64 << 10;

    private final Connection connection;
    private final SecretBytes master;
    private final LocalState state;
    private final @Nullable SignedGrant grant;
    private final Map<String, Slot> byName = new ConcurrentHashMap<>();

    public OpenCollections(Connection connection, SecretBytes master, LocalState state, @Nullable SignedGrant grant) {
        this.connection = connection;
        this.master = master;
        this.state = state;
        this.grant = grant;
    }

    public DocumentCollection create(String name, CollectionOptions options) {
        Limits.requireCollectionName(name);
        Kind.NewKeys schemeKeys = Kinds.of(options.scheme()).newKeys(options);
        CollectionKeys keys = CollectionKeys.generate(name, options.scheme(), schemeKeys.schemeKey());
        Epoch epoch = keys.firstEpoch(options.shareable());
        byte[] signed = epoch.sign(keys.signer());
        api(keys.profile())
                .create(new Messages.NewCollection(
                        keys.profile().id(),
                        options.scheme().toString(),
                        options.keywords(),
                        keys.seal(master),
                        signed,
                        schemeKeys.serviceKey(),
                        epoch.capsuleKey()));
        return keep(name, signed, () -> asOwner(keys, signed));
    }

    public DocumentCollection open(String name) {
        if (grant != null && grant.profile().name().equals(name)) {
            api(grant.profile()).details();
            return keep(name, new byte[0], () -> asRecipient(grant));
        }
        Messages.CollectionDetails details =
                new CollectionApi(connection, Limits.requireCollectionName(name), null).details();
        return keep(
                name,
                details.epoch(),
                () -> asOwner(CollectionKeys.open(master, name, details.sealedKeys()), details.epoch()));
    }

    /** The signed epoch tells whether it is still the same collection, with the same keys. */
    private DocumentCollection keep(String name, byte[] epoch, Supplier<Access> access) {
        byte[] digest = Primitives.sha256().digest(epoch);
        Slot slot = byName.compute(
                name,
                (unused, old) -> old != null && Arrays.equals(old.epochDigest, digest)
                        ? old
                        : new Slot(digest, state.budget().keep(opened -> COLLECTION_BYTES)));
        return slot.collection.get(() -> {
            Access made = access.get();
            return Kinds.of(made.profile().scheme()).open(made);
        });
    }

    private Access asOwner(CollectionKeys keys, byte[] epoch) {
        return OwnerAccess.of(
                Kinds.of(keys.profile().scheme()),
                api(keys.profile()),
                keys,
                state.of(keys.profile().id()),
                epoch);
    }

    /** Anyone can sign a grant with another collection's id, so its state is kept under its signer too. */
    private Access asRecipient(SignedGrant grant) {
        Profile profile = grant.profile();
        return new RecipientAccess(
                api(profile),
                grant,
                master,
                state.of(profile.id() + "-" + profile.verifier().fingerprint()));
    }

    private CollectionApi api(Profile profile) {
        return new CollectionApi(connection, profile.name(), profile.id());
    }

    private record Slot(byte[] epochDigest, MemoryBudget.Kept<DocumentCollection> collection) {}
}
