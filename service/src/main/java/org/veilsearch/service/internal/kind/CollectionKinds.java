package org.veilsearch.service.internal.kind;

import java.util.List;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;

/** The schemes that the service has. */
@Component
public record CollectionKinds(List<CollectionKind> all) {
    public CollectionKind of(String scheme) {
        for (CollectionKind kind : all) {
            if (kind.scheme().equals(scheme)) {
                return kind;
            }
        }
        List<String> known = all.stream().map(CollectionKind::scheme).sorted().toList();
        throw new ServiceException(
                ErrorCode.INVALID_REQUEST,
                "This service has the schemes " + String.join(", ", known) + "; use one, or upgrade it");
    }

    /** Refuses a route that is only for inboxes, or only for the others. */
    public void require(StoredCollection collection, boolean inbox) {
        if (of(collection.scheme()).isInbox() != inbox) {
            String wanted = inbox ? "inboxes" : "full-text collections";
            throw new ServiceException(
                    ErrorCode.WRONG_SCHEME,
                    "This route is for %s, and '%s' has the scheme %s"
                            .formatted(wanted, collection.name(), collection.scheme()));
        }
    }
}
