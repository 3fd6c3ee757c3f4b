package org.veilsearch.service.internal.document;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.grant.Grants;
import org.veilsearch.service.internal.grant.Recipient;

/** The live documents of a collection, as far as a caller may see them. */
@Component
public record VisibleDocuments(DocumentTable documents, Grants grants) {
    private static final int PAGE = 10_000;

    public long count(StoredCollection collection, Caller caller) {
        if (caller.grant().isEmpty()) {
            return documents.countLive(collection);
        }
        return Stream.iterate(
                        page(collection, caller, 0),
                        page -> !page.isEmpty(),
                        page -> page(collection, caller, last(page)))
                .mapToLong(List::size)
                .sum();
    }

    /** The next documents in order of arrival. A page is empty only at the end. */
    List<Messages.LogEntry> page(StoredCollection collection, Caller caller, long after) {
        Optional<Recipient> recipient = grants.recipient(collection, caller);
        List<Messages.LogEntry> page = documents.log(collection, after, PAGE);
        for (; recipient.isPresent() && !page.isEmpty(); page = documents.log(collection, last(page), PAGE)) {
            Set<DocumentId> visible = recipient
                    .get()
                    .visibleAmong(page.stream()
                            .map(entry -> new DocumentId(entry.id()))
                            .toList());
            if (!visible.isEmpty()) {
                return page.stream()
                        .filter(entry -> visible.contains(new DocumentId(entry.id())))
                        .toList();
            }
        }
        return page;
    }

    private static long last(List<Messages.LogEntry> page) {
        return page.get(page.size() - 1).sequence();
    }
}
