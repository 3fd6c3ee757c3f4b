package org.veilsearch.sdk.internal.add;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.NotStored;
import org.veilsearch.sdk.internal.document.Offer;
import org.veilsearch.sdk.internal.document.Summary;

/**
 * Spares the upload of a document whose original is stored or on its way. In any doubt it admits the document, since the
 * {@link Settlement} decides.
 */
final class Admission {
    private final boolean canAmend;

    /** What is admitted and not yet settled: the newest document of each identity, and the names that may replace. */
    private final Map<String, Waiting> byIdentity = new HashMap<>();

    private final Map<String, Waiting> replacingByName = new HashMap<>();
    private long arrivals;
    private long settled;

    Admission(boolean canAmend) {
        this.canAmend = canAmend;
    }

    Arrival admit(Arrival arrival, Holdings holdings) {
        long number = arrivals++;
        if (!(arrival instanceof Arrival.Admitted read)) {
            return arrival;
        }
        Offer offer = read.document().offer();
        Arrival admitted;
        try {
            // Looking up a random identity would cost a request.
            admitted = offer.knownBy() == Offer.KnownBy.NOTHING ? read : compare(read, holdings);
            admitted = admitted.equals(read) ? inheritingFromNamesakes(read, holdings) : admitted;
        } catch (NotStored e) {
            return new Arrival.Failed(read.call(), offer.summary().name(), e.problem());
        }
        if (admitted instanceof Arrival.Admitted upload) {
            Waiting waiting = new Waiting(number, upload.document().summary());
            byIdentity.put(offer.summary().identity(), waiting);
            if (read.call().replacesByName()) {
                replacingByName.put(offer.summary().name(), waiting);
            }
        } else if (admitted instanceof Arrival.Amending) {
            byIdentity.put(offer.summary().identity(), new Waiting(number, offer.summary()));
        }
        return admitted;
    }

    /** So many more arrivals are settled, and so part of the holdings. */
    void settled(int count) {
        settled += count;
        byIdentity.values().removeIf(waiting -> waiting.number < settled);
        replacingByName.values().removeIf(waiting -> waiting.number < settled);
    }

    private Arrival compare(Arrival.Admitted read, Holdings holdings) {
        Offer offer = read.document().offer();
        Waiting earlier = byIdentity.get(offer.summary().identity());
        if (earlier != null) {
            return offer.hasOriginalOf(earlier.document)
                    ? sharingOriginal(read, earlier.document, null)
                    : replacing(read, earlier.document, null);
        }
        VanishedDocuments vanished = read.call().vanished(holdings);
        Optional<Summary> stored =
                holdings.withIdentity(offer.summary().identity()).stream().reduce((older, newer) -> newer);
        stored.ifPresent(vanished::spare);
        Optional<Summary> same = stored.filter(
                        each -> offer.hasOriginalOf(each) && !replacingByName.containsKey(each.name()))
                .or(() -> offer.knownBy() == Offer.KnownBy.SOURCE ? vanished.takeMoved(offer) : Optional.empty());
        if (same.isPresent()) {
            return sharingOriginal(read, same.get(), same.get());
        }
        return stored.or(
                        () -> offer.knownBy() == Offer.KnownBy.SOURCE ? vanished.takeNamesake(offer) : Optional.empty())
                .map(old -> replacing(read, old, old))
                .orElse(read);
    }

    /** Of several documents of one name in an add, only the first replaces. */
    private Arrival inheritingFromNamesakes(Arrival.Admitted read, Holdings holdings) {
        Summary summary = read.document().summary();
        if (!read.call().replacesByName()
                || summary.isKnownByContent()
                || replacingByName.containsKey(summary.name())) {
            return read;
        }
        Incoming heir = read.document();
        for (Summary namesake : holdings.withName(summary.name())) {
            heir = read.call().claims().containsKey(namesake.documentId()) ? heir : heir.inheriting(namesake);
        }
        return new Arrival.Admitted(read.call(), heir, null);
    }

    /** The other document is stored, or else an earlier one of this add. */
    private Arrival sharingOriginal(Arrival.Admitted read, Summary other, @Nullable Summary stored) {
        Offer offer = read.document().offer();
        // A sync can follow only the documents whose sources are noted, which an earlier release did not do.
        boolean notesSource = canAmend
                && read.call().syncs()
                && offer.knownBy() == Offer.KnownBy.SOURCE
                && other.history().sealedSource().isEmpty();
        if (!offer.changes(other) && !notesSource) {
            return new Arrival.Copy(read.call(), offer, stored == null ? null : stored.documentId());
        }
        return canAmend
                ? new Arrival.Amending(
                        read.call(),
                        offer,
                        offer.rereads(other) ? read.document().document().text() : null,
                        stored)
                : replacing(read, other, stored);
    }

    private static Arrival replacing(Arrival.Admitted read, Summary other, @Nullable Summary stored) {
        boolean moved = stored != null
                && !stored.identity().equals(read.document().summary().identity());
        return new Arrival.Admitted(read.call(), read.document().inheriting(other), moved ? other.documentId() : null);
    }

    private record Waiting(long number, Summary document) {}
}
