package org.veilsearch.sdk.internal.collection;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.EarlierVersion;
import org.veilsearch.sdk.VersionUsage;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.Fingerprint;
import org.veilsearch.sdk.internal.document.History;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Pin;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.http.CollectionApi;

/** The earlier versions of a collection's documents, as the service lists them to its owner. */
record EarlierVersions(Access access, DocumentReader reader) {
    /** Newest first. One that does not open is listed too, so that it can be removed. */
    List<EarlierVersion> list(Predicate<DocumentId> wanted, Function<OpenDocument, Summary> summaryOf) {
        Map<DocumentId, Messages.ListedDocument> entries = entries();
        entries.keySet().removeIf(wanted.negate());
        Describer describer = new Describer(access);
        List<EarlierVersion> versions = new ArrayList<>();
        reader.fetchPinned(entries.values().stream().map(Pin::loose).toList(), false)
                .forEachRemaining(fetched -> {
                    if (fetched.fate() != DocumentReader.Fate.MISSING) {
                        Summary summary = fetched.document() == null
                                ? unreadable(fetched.id())
                                : summaryOf.apply(fetched.document());
                        versions.add(new EarlierVersion(
                                describer.describe(summary),
                                Instant.ofEpochMilli(requireNonNull(entries.get(fetched.id()))
                                        .replacedAt())));
                    }
                });
        versions.sort(Comparator.comparing(EarlierVersion::replacedAt)
                .reversed()
                .thenComparing(each -> each.document().name()));
        return versions;
    }

    VersionUsage usage() {
        Collection<Messages.ListedDocument> entries = entries().values();
        return new VersionUsage(
                entries.size(),
                entries.stream().mapToLong(Messages.ListedDocument::bytes).sum());
    }

    Map<DocumentId, Pin> pins() {
        return entries().values().stream().map(Pin::loose).collect(Collectors.toMap(Pin::id, pin -> pin));
    }

    /** A recipient has none. */
    private Map<DocumentId, Messages.ListedDocument> entries() {
        Map<DocumentId, Messages.ListedDocument> entries = new HashMap<>();
        if (access.isOwner()) {
            // A reader's token opens the owner's keys, but not the versions.
            CollectionApi.unless(ErrorCode.FORBIDDEN, access.api()::earlierVersions)
                    .orElse(List.of())
                    .forEach(entry -> entries.put(new DocumentId(entry.id()), entry));
        }
        return entries;
    }

    private static Summary unreadable(DocumentId id) {
        return new Summary(
                id,
                id.hex(),
                "",
                Instant.EPOCH,
                0,
                "it is damaged",
                "",
                new Fingerprint(id.hex(), id.hex()),
                Map.of(),
                History.NONE,
                null);
    }
}
