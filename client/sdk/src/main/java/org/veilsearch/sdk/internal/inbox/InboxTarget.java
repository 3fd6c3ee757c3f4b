package org.veilsearch.sdk.internal.inbox;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.add.AddTarget;
import org.veilsearch.sdk.internal.add.Arrival;
import org.veilsearch.sdk.internal.add.Holdings;
import org.veilsearch.sdk.internal.add.Settlement;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.NotStored;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.document.Uploader;
import org.veilsearch.sdk.internal.document.Wrapping;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.Epochs;
import org.veilsearch.sdk.internal.keys.InboxKeyWrap;
import org.veilsearch.sdk.internal.keys.Origin;

/** One add to an inbox, by its owner or a sender. Each batch is live as soon as the service has it, and is a parcel. */
public final class InboxTarget implements AddTarget<List<Arrival>> {
    private final Uploader uploader;
    /** Absent for a sender, who sees no document and replaces none. */
    private final @Nullable InboxHoldings owned;

    /** The documents that have more terms than their tags hold, until the call has been warned. */
    private final Set<DocumentId> cutShort = ConcurrentHashMap.newKeySet();

    public static InboxTarget ofOwner(OwnerAccess owner, InboxHoldings owned) {
        InboxScheme scheme = InboxScheme.of(owner.kind(), owner.profile().name());
        SenderKey key = scheme.senderKey(owner);
        Wrapping wrapping = new Wrapping(
                epoch -> InboxKeyWrap.to(epoch, key.sendersSecret(), owner.keys()::keyOf),
                key::recipientsWrap,
                true,
                Wrapping.Origins.all(Origin.OWNER));
        return new InboxTarget(
                owner.api(), owner.epochs(), scheme, key, wrapping, owner.keys().vouchingKey(), owned);
    }

    InboxTarget(
            CollectionApi api,
            Epochs epochs,
            InboxScheme scheme,
            SenderKey key,
            Wrapping wrapping,
            @Nullable SecretBytes ownersKey,
            @Nullable InboxHoldings owned) {
        // An analyser of a later release fails here, and not once for each document.
        key.analyser();
        Function<Incoming, Tags> tagger = failingAlone(scheme.tagger(key, ownersKey));
        this.owned = owned;
        this.uploader = new Uploader(
                api,
                epochs,
                wrapping,
                document -> {
                    if (owned != null) {
                        owned.expect(document.summary().documentId());
                    }
                    Tags tags = tagger.apply(document);
                    if (tags.cutShort()) {
                        cutShort.add(document.summary().documentId());
                    }
                    return tags;
                },
                null,
                scheme.batchSize(key));
    }

    /** A document that cannot be tagged fails alone, and the add goes on. */
    private static Function<Incoming, Tags> failingAlone(Function<Incoming, Tags> tagger) {
        return document -> {
            try {
                return tagger.apply(document);
            } catch (VeilsearchException e) {
                throw new NotStored(requireNonNull(e.getMessage()));
            }
        };
    }

    @Override
    public Uploader uploader() {
        return uploader;
    }

    /** A record must bear out the tags that came with it, so an add never changes it. */
    @Override
    public boolean canAmend() {
        return false;
    }

    @Override
    public Holdings holdings() {
        return owned == null ? Holdings.NONE : owned.settled();
    }

    /** The tags that went with each document are its index. */
    @Override
    public List<List<Arrival>> index(List<Arrival> batch, boolean last) {
        return List.of(batch.stream()
                .map(arrival -> arrival instanceof Arrival.Admitted sent
                        ? sent.indexedAs(sent.document().summary())
                        : arrival)
                .toList());
    }

    @Override
    public Settlement commit(List<Arrival> parcel) {
        for (Arrival arrival : parcel) {
            if (arrival instanceof Arrival.Indexed sent
                    && cutShort.remove(sent.summary().documentId())) {
                sent.call()
                        .outcomes()
                        .warn(
                                "'" + sent.summary().name()
                                        + "' has over 8,192 different words and fields, so the rarest do not find it; absorb it into a compact collection, or split it");
            }
        }
        if (owned == null) {
            return new Settlement(parcel, Holdings.NONE, false);
        }
        Settlement settlement = new Settlement(parcel, owned.before(parcel), false);
        owned.carryOut(settlement);
        return settlement;
    }
}
