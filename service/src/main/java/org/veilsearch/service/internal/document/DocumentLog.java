package org.veilsearch.service.internal.document;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.grant.Grants;
import org.veilsearch.service.internal.grant.Recipient;

/** The live documents of a collection, as far as the current request's caller may see them. */
@Component
public final class DocumentLog {
    private static final int PAGE = 10_000;

    private final DocumentTable documents;
    private final Grants grants;

    DocumentLog(DocumentTable documents, Grants grants) {
        this.documents = documents;
        this.grants = grants;
    }

    public long count(StoredCollection collection) {
        if (grants.recipient(collection).isEmpty()) {
            return documents.countLive(collection);
        }
        return Stream.iterate(page(collection, 0), page -> !page.isEmpty(), page -> page(collection, last(page)))
                .mapToLong(List::size)
                .sum();
    }

    /** Empty only at the end. */
    List<Messages.LogEntry> page(StoredCollection collection, long after) {
        Optional<Recipient> recipient = grants.recipient(collection);
        List<Messages.LogEntry> page = documents.log(collection, after, PAGE);
        for (; recipient.isPresent() && !page.isEmpty(); page = documents.log(collection, last(page), PAGE)) {
            Set<String> visible = recipient
                    .get()
                    .visibleAmong(page.stream().map(Messages.LogEntry::id).toList());
            if (!visible.isEmpty()) {
                return page.stream()
                        .filter(entry -> visible.contains(entry.id()))
                        .toList();
            }
        }
        return page;
    }

    private static long last(List<Messages.LogEntry> page) {
        return page.get(page.size() - 1).sequence();
    }
}
