package org.veilsearch.sdk.internal.access;

import java.util.function.Supplier;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Epochs;
import org.veilsearch.sdk.internal.keys.KeyWrap;
import org.veilsearch.sdk.internal.keys.Profile;
import org.veilsearch.sdk.internal.state.LocalState;
import org.veilsearch.sdk.internal.state.Mark;

/** An owner's hold on one collection. */
public record OwnerAccess(
        Kind kind, CollectionApi api, CollectionKeys keys, Epochs epochs, LocalState.OfCollection local)
        implements Access {
    /** Starts from an epoch that the service has just sent, or that has just been made. */
    public static OwnerAccess of(
            Kind kind, CollectionApi api, CollectionKeys keys, LocalState.OfCollection local, byte[] signedEpoch) {
        Profile profile = keys.profile();
        Supplier<Epoch> fetch = () -> {
            Mark known = local.read(Mark.EPOCH);
            return noted(local, profile, known, Epoch.verify(api.details().epoch(), profile.id(), profile.verifier()));
        };
        Epoch given = Epoch.verify(signedEpoch, profile.id(), profile.verifier());
        Mark known = local.read(Mark.EPOCH);
        // Another process may have rotated since the service answered, which is no rollback.
        Epoch first = given.id().number() < known.version() ? fetch.get() : noted(local, profile, known, given);
        return new OwnerAccess(kind, api, keys, new Epochs(first, fetch), local);
    }

    private static Epoch noted(LocalState.OfCollection local, Profile profile, Mark known, Epoch epoch) {
        local.advance(Mark.EPOCH, known, epoch.mark(), epoch.follows(known), profile.name());
        return epoch;
    }

    /** From now on the service must show this epoch, which it has acknowledged, or one that came of it. */
    public void started(Epoch previous, Epoch next) {
        noted(local, profile(), previous.mark(), next);
        epochs.refresh();
    }

    @Override
    public Profile profile() {
        return keys.profile();
    }

    @Override
    public SecretBytes schemeKey() {
        return keys.schemeKey();
    }

    @Override
    public KeyWrap.Opener opener() {
        return kind.opener(this);
    }

    /** The epoch is checked, so that a service cannot show a rotated manifest and still have this client write under a revoked reader's keys. */
    @Override
    public SecretBytes searchKey(Epoch.Id epoch) {
        if (epochs.current().id().number() < epoch.number()
                && epochs.refresh().id().number() < epoch.number()) {
            throw new RollbackException("The service offers older keys for '"
                    + profile().name() + "' than its manifest uses; restore it from one backup");
        }
        return keys.searchKey(epoch);
    }

    @Override
    public boolean isOwner() {
        return true;
    }

    @Override
    public OwnerAccess owner() {
        return this;
    }

    public void drop() {
        api.drop();
    }
}
