package org.veilsearch.sdk.internal.access;

import java.util.function.Supplier;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.internal.http.AccessApi;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Epochs;
import org.veilsearch.sdk.internal.keys.Profile;
import org.veilsearch.sdk.internal.state.AccessHistory;
import org.veilsearch.sdk.internal.state.InboxLedger;
import org.veilsearch.sdk.internal.state.LocalState;
import org.veilsearch.sdk.internal.state.Mark;

/** An owner's hold on one collection. */
public record OwnerAccess(
        Kind kind, CollectionApi api, CollectionKeys keys, Epochs epochs, LocalState.OfCollection local)
        implements Access {
    /**
     * Starts from an epoch that the service has just sent, or that has just been made.
     *
     * @param informed whether the service tells this client what is ended
     */
    public static OwnerAccess of(
            Kind kind,
            CollectionApi api,
            CollectionKeys keys,
            LocalState.OfCollection local,
            byte[] signedEpoch,
            boolean informed) {
        Profile profile = keys.profile();
        AccessHistory history = new AccessHistory(local, profile.name());
        Supplier<Epoch> fetch = () -> {
            Mark known = local.read(Mark.EPOCH);
            Messages.CollectionDetails details = api.details();
            history.reconcile(details.endings(), new AccessApi(api));
            return noted(history, known, Epoch.verify(details.epoch(), profile.id(), profile.verifier()), informed);
        };
        Epoch given = Epoch.verify(signedEpoch, profile.id(), profile.verifier());
        Mark known = local.read(Mark.EPOCH);
        // Another process may have rotated since the service answered, which is no rollback.
        Epoch first = given.id().number() < known.version() ? fetch.get() : noted(history, known, given, informed);
        return new OwnerAccess(kind, api, keys, new Epochs(first, fetch), local);
    }

    private static Epoch noted(AccessHistory history, Mark known, Epoch epoch, boolean informed) {
        history.advanceEpoch(known, epoch.mark(), epoch.follows(known), informed);
        return epoch;
    }

    /** From now on the service must show this epoch, which it has acknowledged, or one that came of it. */
    public void started(Epoch previous, Epoch next) {
        noted(history(), previous.mark(), next, true);
        epochs.refresh();
    }

    public AccessHistory history() {
        return new AccessHistory(local, profile().name());
    }

    @Override
    public InboxLedger ledger() {
        return InboxLedger.ofOwner(local, api, profile().name(), keys.receiptKey());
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
    public DocumentWrap.Opener opener() {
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
        history().noteDropped();
    }
}
