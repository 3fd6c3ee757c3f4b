package org.veilsearch.sdk.internal.add;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.internal.document.Summary;

/** Some holdings as they are after documents have been added and removed. */
public final class ChangedHoldings implements Holdings {
    private final Holdings before;
    private final Map<String, List<Summary>> addedByIdentity = new HashMap<>();
    private final Map<String, List<Summary>> addedByName = new HashMap<>();
    private final Map<DocumentId, Summary> addedById = new HashMap<>();
    private final Set<DocumentId> removed = new HashSet<>();

    public ChangedHoldings(Holdings before) {
        this.before = before;
    }

    public void add(Summary document) {
        addedById.put(document.documentId(), document);
        addedByIdentity
                .computeIfAbsent(document.identity(), unused -> new ArrayList<>())
                .add(document);
        addedByName
                .computeIfAbsent(document.name(), unused -> new ArrayList<>())
                .add(document);
    }

    public void remove(DocumentId id) {
        removed.add(id);
    }

    public boolean wasRemoved(DocumentId id) {
        return removed.contains(id);
    }

    @Override
    public Optional<Summary> withId(DocumentId id) {
        return Optional.ofNullable(addedById.get(id))
                .or(() -> before.withId(id))
                .filter(found -> !removed.contains(id));
    }

    @Override
    public List<Summary> withIdentity(String identity) {
        return live(before.withIdentity(identity), addedByIdentity.getOrDefault(identity, List.of()));
    }

    @Override
    public List<Summary> withName(String name) {
        return live(before.withName(name), addedByName.getOrDefault(name, List.of()));
    }

    private List<Summary> live(List<Summary> old, List<Summary> added) {
        List<Summary> live = new ArrayList<>(old);
        live.addAll(added);
        live.removeIf(document -> removed.contains(document.documentId()));
        return live;
    }
}
