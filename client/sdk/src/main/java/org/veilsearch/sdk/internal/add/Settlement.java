package org.veilsearch.sdk.internal.add;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.internal.document.Summary;

/**
 * The one decision of whether each arrival is new, changed or unchanged, made against what the collection holds at the
 * commit. It changes nothing until it is {@linkplain #report reported}, so a commit that loses a race makes another.
 */
public final class Settlement {
    private final ChangedHoldings holdings;
    private final List<Summary> stored = new ArrayList<>();
    private final List<Map.Entry<AddCall, AddOutcome>> outcomes = new ArrayList<>();
    private final Map<AddCall, Map<DocumentId, AddCall.Claim>> claims = new HashMap<>();

    public Settlement(List<Arrival> arrivals, Holdings before) {
        holdings = new ChangedHoldings(before);
        for (Arrival arrival : arrivals) {
            outcomes.add(Map.entry(arrival.call(), decide(arrival)));
        }
    }

    /** The uploads that the collection keeps. */
    public List<Summary> stored() {
        return stored.stream()
                .filter(each -> !removed().contains(each.documentId()))
                .toList();
    }

    /** The documents that are replaced, and the uploads that turn out not to be needed. */
    public Set<DocumentId> removed() {
        return holdings.removed();
    }

    /** Tells each call, once the decision is durable. Returns the number of arrivals. */
    int report() {
        claims.forEach((call, more) -> call.claims().putAll(more));
        outcomes.forEach(each -> each.getKey().report(each.getValue()));
        return outcomes.size();
    }

    private AddOutcome decide(Arrival arrival) {
        if (arrival instanceof Arrival.Failed failed) {
            return Outcomes.failed(failed.name(), failed.problem());
        } else if (arrival instanceof Arrival.Copy copy) {
            // A copy of a stored document was unchanged when it was read, whatever another writer has done since.
            return newestVersion(copy.summary())
                    .filter(copy.summary()::addsNothingTo)
                    .map(Summary::documentId)
                    .or(() -> Optional.ofNullable(copy.stored()))
                    .map(id -> unchanged(copy.call(), copy.summary(), id))
                    .orElseGet(() -> Outcomes.failed(
                            copy.summary().name(),
                            "the same document, earlier in this add, is not stored; add it again"));
        }
        Arrival.Indexed upload = (Arrival.Indexed) arrival;
        Summary document = upload.summary();
        Optional<Summary> old = newestVersion(document);
        if (old.isPresent() && document.addsNothingTo(old.get())) {
            holdings.remove(document.documentId());
            return unchanged(upload.call(), document, old.get().documentId());
        } else if (old.isPresent()) {
            return store(upload, AddCall.Claim.SAME_SOURCE, old);
        }
        return upload.call().replacesByName() && !upload.knownByContent()
                ? replaceNamesake(upload)
                : store(upload, AddCall.Claim.NEW, Optional.empty());
    }

    /** Two documents of one call never replace each other. */
    private AddOutcome replaceNamesake(Arrival.Indexed upload) {
        List<Summary> namesakes = holdings.withName(upload.summary().name()).stream()
                .filter(each -> claimOf(upload.call(), each.documentId()) != AddCall.Claim.NEW)
                .toList();
        if (namesakes.size() > 1) {
            holdings.remove(upload.summary().documentId());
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
                        .findFirst());
    }

    private AddOutcome store(Arrival.Indexed upload, AddCall.Claim claim, Optional<Summary> replaced) {
        replaced.ifPresent(old -> holdings.remove(old.documentId()));
        holdings.add(upload.summary());
        stored.add(upload.summary());
        claim(upload.call(), upload.summary().documentId(), claim);
        return Outcomes.stored(upload.summary(), replaced.isPresent());
    }

    private AddOutcome unchanged(AddCall call, Summary document, DocumentId id) {
        claim(call, id, AddCall.Claim.SAME_SOURCE);
        return Outcomes.unchanged(document.name(), id);
    }

    /** Also removes any older version, which finishes an interrupted replacement. */
    private Optional<Summary> newestVersion(Summary document) {
        return holdings.withIdentity(document.identity()).stream().reduce((older, newer) -> {
            holdings.remove(older.documentId());
            return newer;
        });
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
