package org.veilsearch.sdk.internal.collection;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.veilsearch.sdk.internal.document.Known;
import org.veilsearch.sdk.internal.document.Summary;

/**
 * An inbox's documents as its owner's add sees them. There a replacement is two requests, so an interruption can leave
 * two versions of a file. Meeting that file again removes the older. Senders know no identity that the owner looks up.
 */
final class OwnersFiles implements Known {
    private final Map<String, List<Summary>> byIdentity;
    private final Map<String, List<Summary>> byName;
    private final Consumer<List<String>> remove;

    OwnersFiles(List<Summary> inOrderOfArrival, Consumer<List<String>> remove) {
        this.byIdentity = inOrderOfArrival.stream()
                .collect(Collectors.groupingBy(Summary::identity, HashMap::new, Collectors.toList()));
        this.byName = inOrderOfArrival.stream().collect(Collectors.groupingBy(Summary::name));
        this.remove = remove;
    }

    @Override
    public Optional<Summary> withIdentity(String identity) {
        List<Summary> versions = byIdentity.getOrDefault(identity, List.of());
        if (versions.isEmpty()) {
            return Optional.empty();
        }
        Summary newest = versions.get(versions.size() - 1);
        remove.accept(versions.subList(0, versions.size() - 1).stream()
                .map(Summary::id)
                .toList());
        byIdentity.put(identity, List.of(newest));
        return Optional.of(newest);
    }

    @Override
    public List<Summary> withName(String name) {
        return byName.getOrDefault(name, List.of());
    }

    /** Removes what a document that has arrived stands for, and returns whether there was any. */
    boolean replaceWith(Summary document, Optional<String> namesake) {
        Optional<String> old =
                withIdentity(document.identity()).map(Summary::id).or(() -> namesake);
        remove.accept(old.stream().toList());
        byIdentity.put(document.identity(), List.of(document));
        return old.isPresent();
    }
}
