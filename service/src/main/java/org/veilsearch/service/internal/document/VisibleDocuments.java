package org.veilsearch.service.internal.document;

import java.util.List;
import java.util.Optional;
import java.util.Set;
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
        long count = 0;
        List<Messages.ListedDocument> page = page(collection, caller, 0);
        for (; !page.isEmpty(); page = page(collection, caller, last(page))) {
            count += page.size();
        }
        return count;
    }

    /** The next documents in order of arrival. A page is empty only at the end. */
    List<Messages.ListedDocument> page(StoredCollection collection, Caller caller, long after) {
        Optional<Recipient> recipient = grants.recipient(collection, caller);
        List<Messages.ListedDocument> page = documents.log(collection, after, PAGE);
        for (; recipient.isPresent() && !page.isEmpty(); page = documents.log(collection, last(page), PAGE)) {
            List<DocumentId> ids =
                    page.stream().map(entry -> new DocumentId(entry.id())).toList();
            Set<DocumentId> visible = recipient.get().visibleAmong(ids);
            if (!visible.isEmpty()) {
                return page.stream()
                        .filter(entry -> visible.contains(new DocumentId(entry.id())))
                        .toList();
            }
        }
        return page;
    }

    private static long last(List<Messages.ListedDocument> page) {
        return page.get(page.size() - 1).sequence();
    }
}
