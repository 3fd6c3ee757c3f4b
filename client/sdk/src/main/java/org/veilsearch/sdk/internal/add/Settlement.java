package org.veilsearch.sdk.internal.add;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.internal.document.Offer;
import org.veilsearch.sdk.internal.document.RecordDraft;
import org.veilsearch.sdk.internal.document.Summary;

/**
 * The one decision of whether each arrival is new, changed or unchanged, made against what the collection holds at the
 * commit. It changes nothing until it is {@linkplain #report reported}, so a commit that loses a race makes another.
 */
public final class Settlement {
    private final ChangedHoldings holdings;
    private final boolean canAmend;
    private final List<Summary> stored = new ArrayList<>();
    private final Set<DocumentId> needless = new HashSet<>();
    private final Set<DocumentId> replaced = new HashSet<>();
    private final Map<DocumentId, Consumer<RecordDraft>> amendments = new HashMap<>();
    private final List<Map.Entry<AddCall, AddOutcome>> outcomes = new ArrayList<>();
    private final Map<AddCall, Map<DocumentId, AddCall.Claim>> claims = new HashMap<>();

    public Settlement(List<Arrival> arrivals, Holdings before, boolean canAmend) {
        this.holdings = new ChangedHoldings(before);
        this.canAmend = canAmend;
        for (Arrival arrival : arrivals) {
            outcomes.add(Map.entry(arrival.call(), decide(arrival)));
        }
    }

    /** The uploads that the collection keeps, some perhaps only as earlier versions. */
    public List<Summary> stored() {
        return stored;
    }

    /** The uploads that turn out not to be needed. */
    public Set<DocumentId> needless() {
        return needless;
    }

    /** The documents that become earlier versions. */
    public Set<DocumentId> replaced() {
        return replaced;
    }

    /** The changes to records, which follow once the rest is committed. */
    public Map<DocumentId, Consumer<RecordDraft>> amendments() {
        return amendments;
    }

    /** Brings a copy of the collection's documents up to date. */
    public void applyTo(ChangedHoldings copy) {
        stored.forEach(copy::add);
        replaced.forEach(copy::remove);
    }

    /** Tells each call, once the decision is durable. Returns the number of arrivals. */
    public int report() {
        claims.forEach((call, more) -> call.claims().putAll(more));
        outcomes.forEach(each -> each.getKey().report(each.getValue()));
        return outcomes.size();
    }

    private AddOutcome decide(Arrival arrival) {
        if (arrival instanceof Arrival.Failed failed) {
            return Outcomes.failed(failed.name(), failed.problem());
        } else if (arrival instanceof Arrival.Vanished vanished) {
            return decide(vanished);
        } else if (arrival instanceof Arrival.Copy copy) {
            // A copy of a stored document was unchanged when it was read, whatever another writer has done since.
            return newestVersion(copy.offer())
                    .filter(copy.offer()::hasOriginalOf)
                    .map(Summary::documentId)
                    .or(() -> Optional.ofNullable(copy.stored()))
                    .map(id -> kept(copy.call(), AddOutcome.Status.UNCHANGED, copy.offer(), id))
                    .orElseGet(() -> firstIsNotStored(copy.offer()));
        }
        return arrival instanceof Arrival.Amending amending ? decide(amending) : decide((Arrival.Indexed) arrival);
    }

    private AddOutcome decide(Arrival.Vanished vanished) {
        Summary was = vanished.stored();
        Optional<Summary> now = holdings.withId(was.documentId());
        // Another writer may have found where it has moved to.
        if (now.isPresent() && !now.get().identity().equals(was.identity())) {
            return Outcomes.of(AddOutcome.Status.UNCHANGED, now.get().name(), was.documentId());
        }
        now.ifPresent(live -> replace(live.documentId()));
        return Outcomes.of(AddOutcome.Status.VANISHED, was.name(), was.documentId());
    }

    private AddOutcome decide(Arrival.Amending amending) {
        Offer offer = amending.offer();
        Optional<Summary> old = newestVersion(offer);
        Summary target = old.filter(offer::hasOriginalOf).orElse(amending.stored());
        if (target == null) {
            return firstIsNotStored(offer);
        } else if (!target.identity().equals(offer.summary().identity())) {
            // It has moved, and onto another document if there was one.
            old.ifPresent(overwritten -> replace(overwritten.documentId()));
        }
        return amend(amending.call(), offer, amending.text(), target);
    }

    private AddOutcome decide(Arrival.Indexed upload) {
        Offer offer = upload.offer();
        Optional<Summary> old = newestVersion(offer);
        if (old.filter(offer::hasOriginalOf).isPresent()
                && (!offer.changes(old.get()) || (canAmend && !offer.rereads(old.get())))) {
            needless.add(offer.summary().documentId());
            return offer.changes(old.get())
                    ? amend(upload.call(), offer, null, old.get())
                    : kept(
                            upload.call(),
                            AddOutcome.Status.UNCHANGED,
                            offer,
                            old.get().documentId());
        }
        List<Summary> predecessors = Stream.concat(
                        old.stream(),
                        Stream.ofNullable(upload.predecessor()).flatMap(id -> holdings.withId(id).stream()))
                .toList();
        if (!predecessors.isEmpty()) {
            return store(upload, AddCall.Claim.SAME_SOURCE, predecessors);
        }
        return upload.call().replacesByName() && !offer.summary().isKnownByContent()
                ? replaceNamesakes(upload)
                : store(upload, AddCall.Claim.NEW, List.of());
    }

    /** Two documents of one call never replace each other. Only sources can show that namesakes are different documents. */
    private AddOutcome replaceNamesakes(Arrival.Indexed upload) {
        List<Summary> namesakes = holdings.withName(upload.summary().name()).stream()
                .filter(each -> claimOf(upload.call(), each.documentId()) != AddCall.Claim.NEW)
                .toList();
        if (namesakes.stream()
                        .filter(each -> !each.history().sealedSource().isEmpty())
                        .count()
                > 1) {
            needless.add(upload.summary().documentId());
            return Outcomes.failed(
                    upload.summary().name(),
                    "it could replace any of %s; remove the one that it stands for, and add it without replacing"
                            .formatted(namesakes.stream().map(Summary::id).collect(Collectors.joining(", "))));
        }
        return store(
                upload,
                AddCall.Claim.NEW,
                namesakes.stream()
                        .filter(each -> claimOf(upload.call(), each.documentId()) == null)
                        .toList());
    }

    /** If another add read the document later than this one did, and has committed, this one's is the earlier version. */
    private AddOutcome store(Arrival.Indexed upload, AddCall.Claim claim, List<Summary> predecessors) {
        Summary document = upload.summary();
        stored.add(document);
        holdings.add(document);
        if (predecessors.stream().anyMatch(old -> old.history().overtook(document.history()))) {
            replace(document.documentId());
            return Outcomes.of(AddOutcome.Status.OVERTAKEN, document.name(), document.documentId());
        }
        predecessors.forEach(old -> replace(old.documentId()));
        Map<String, List<String>> due = upload.offer().misinherited(predecessors);
        if (canAmend && !due.isEmpty()) {
            amendments.put(document.documentId(), draft -> due.forEach(draft::setField));
        }
        claim(upload.call(), document.documentId(), claim);
        return Outcomes.stored(document, !predecessors.isEmpty());
    }

    private AddOutcome amend(AddCall call, Offer offer, @Nullable String text, Summary target) {
        amendments.merge(target.documentId(), draft -> offer.applyTo(draft, text), Consumer::andThen);
        return kept(call, AddOutcome.Status.UPDATED, offer, target.documentId());
    }

    private AddOutcome kept(AddCall call, AddOutcome.Status status, Offer offer, DocumentId id) {
        claim(call, id, AddCall.Claim.SAME_SOURCE);
        return Outcomes.of(status, offer.summary().name(), id);
    }

    private static AddOutcome firstIsNotStored(Offer offer) {
        return Outcomes.failed(
                offer.summary().name(), "the same document, earlier in this add, is not stored; add it again");
    }

    /** Also replaces any older version, which finishes an interrupted replacement. */
    private Optional<Summary> newestVersion(Offer offer) {
        return holdings.withIdentity(offer.summary().identity()).stream().reduce((older, newer) -> {
            replace(older.documentId());
            return newer;
        });
    }

    private void replace(DocumentId id) {
        holdings.remove(id);
        replaced.add(id);
    }

    private void claim(AddCall call, DocumentId id, AddCall.Claim claim) {
        if (call.replacesByName() && claimOf(call, id) == null) {
            claims.computeIfAbsent(call, unused -> new HashMap<>()).put(id, claim);
        }
    }

    private AddCall.@Nullable Claim claimOf(AddCall call, DocumentId id) {
        return claims.getOrDefault(call, Map.of())
                .getOrDefault(id, call.claims().get(id));
    }
}
