package org.veilsearch.sdk.internal.inbox;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.add.Arrival;
import org.veilsearch.sdk.internal.add.ChangedHoldings;
import org.veilsearch.sdk.internal.add.Holdings;
import org.veilsearch.sdk.internal.add.Settlement;
import org.veilsearch.sdk.internal.document.Offer;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.state.InboxLedger;

/**
 * An inbox's documents, as its owner's add knows them. Of two adds that race, the one whose document arrives later sees
 * the other's and decides, so they never both give way, and never both stay.
 */
public final class InboxHoldings {
    private final CollectionApi api;
    private final InboxSummaries summaries;
    private final Withheld withheld;
    private final ChangedHoldings settled = new ChangedHoldings(Holdings.NONE);
    private final Set<DocumentId> own = ConcurrentHashMap.newKeySet();

    /** The sequence number of each document that has arrived since the add began. */
    private final Map<DocumentId, Long> arrived = new HashMap<>();

    /** Those of them that are not this add's own. */
    private final List<Summary> rivals = new ArrayList<>();

    private long lastSequence;

    /** Without {@code knowing}, it reads no record, and takes the inbox for empty. */
    public InboxHoldings(OwnerAccess owner, InboxSummaries summaries, boolean knowing) {
        this.api = owner.api();
        this.summaries = summaries;
        this.withheld = new Withheld(owner, summaries);
        List<InboxLedger.Arrived> live = owner.ledger().documents();
        summaries.of(knowing ? live : List.of(), new ArrayList<>()).forEach(settled::add);
        lastSequence = live.isEmpty() ? 0 : live.get(live.size() - 1).sequence();
    }

    ChangedHoldings settled() {
        return settled;
    }

    /** This add is about to upload the document. Any thread may say so. */
    void expect(DocumentId id) {
        own.add(id);
    }

    /** The documents that the parcel's uploads can replace. */
    Holdings before(List<Arrival> parcel) {
        List<DocumentId> knowable = parcel.stream()
                .flatMap(arrival -> arrival instanceof Arrival.Indexed upload
                                && (upload.offer().knownBy() != Offer.KnownBy.NOTHING
                                        || upload.call().replacesByName())
                        ? Stream.of(upload.summary().documentId())
                        : Stream.empty())
                .toList();
        if (knowable.isEmpty()) {
            return settled;
        }
        List<DocumentId> others = readLog().stream()
                .filter(id -> !own.contains(id) && settled.withId(id).isEmpty())
                .toList();
        summaries.read(others, new ArrayList<>()).values().stream()
                .sorted(Comparator.comparing(rival -> arrived.getOrDefault(rival.documentId(), 0L)))
                .forEach(rival -> rivals.add(InboxSummaries.isOwners(rival) ? rival : rival.unrecognised()));
        long first = knowable.stream()
                .mapToLong(id -> arrived.getOrDefault(id, Long.MAX_VALUE))
                .min()
                .orElseThrow();
        ChangedHoldings all = new ChangedHoldings(settled);
        rivals.stream()
                .filter(rival ->
                        arrived.getOrDefault(rival.documentId(), 0L) < first && !settled.wasRemoved(rival.documentId()))
                .forEach(all::add);
        return all;
    }

    void carryOut(Settlement settlement) {
        withheld.remove(settlement.needless(), () -> api.removeDocuments(settlement.needless()));
        withheld.remove(settlement.replaced(), () -> api.keepAsVersions(settlement.replaced()));
        settlement.applyTo(settled);
    }

    private List<DocumentId> readLog() {
        List<DocumentId> ids = new ArrayList<>();
        for (Messages.LogEntry entry : api.log(lastSequence)) {
            ids.add(new DocumentId(entry.id()));
            arrived.put(new DocumentId(entry.id()), entry.sequence());
            lastSequence = entry.sequence();
        }
        return ids;
    }
}
