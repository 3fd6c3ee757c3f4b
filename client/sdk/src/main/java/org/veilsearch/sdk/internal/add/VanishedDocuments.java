package org.veilsearch.sdk.internal.add;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.document.Offer;
import org.veilsearch.sdk.internal.document.Summary;

/** The stored documents whose sources are gone, and that no document of the add has yet taken over. */
final class VanishedDocuments {
    private final Map<DocumentId, Summary> left = new LinkedHashMap<>();
    private final Map<String, List<Summary>> byOriginal = new HashMap<>();
    private final Map<String, List<Summary>> byName = new HashMap<>();

    VanishedDocuments(Collection<String> ids, Holdings holdings) {
        ids.stream()
                .filter(Ids::isId)
                .flatMap(id -> holdings.withId(new DocumentId(id)).stream())
                .forEach(document -> {
                    left.put(document.documentId(), document);
                    byOriginal
                            .computeIfAbsent(document.fingerprint().original(), unused -> new ArrayList<>())
                            .add(document);
                    byName.computeIfAbsent(document.name(), unused -> new ArrayList<>())
                            .add(document);
                });
    }

    /** Takes the document that has moved to the offer's source: one with its original and, if there is a choice, its name. */
    Optional<Summary> takeMoved(Offer offer) {
        return take(byName.get(offer.summary().name()), offer::hasOriginalOf)
                .or(() -> take(byOriginal.get(offer.summary().fingerprint().original()), offer::hasOriginalOf));
    }

    /** Takes the document that has both moved and changed. */
    Optional<Summary> takeNamesake(Offer offer) {
        return take(byName.get(offer.summary().name()), any -> true);
    }

    /** The document's source is there after all. */
    void spare(Summary document) {
        left.remove(document.documentId());
    }

    Optional<Summary> takeAny() {
        return take(left.values(), any -> true);
    }

    private Optional<Summary> take(@Nullable Collection<Summary> candidates, Predicate<Summary> fits) {
        Optional<Summary> found = Stream.ofNullable(candidates)
                .flatMap(Collection::stream)
                .filter(each -> left.containsKey(each.documentId()) && fits.test(each))
                .findFirst();
        found.ifPresent(this::spare);
        return found;
    }
}
