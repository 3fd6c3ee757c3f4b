package org.veilsearch.service.internal.kind;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;

/** The schemes that the service has. */
@Component
public final class CollectionKinds {
    private final Map<String, CollectionKind> byScheme = new TreeMap<>();

    CollectionKinds(List<CollectionKind> kinds) {
        kinds.forEach(kind -> byScheme.put(kind.scheme(), kind));
    }

    public CollectionKind of(String scheme) {
        CollectionKind kind = byScheme.get(scheme);
        if (kind == null) {
            throw new ServiceException(
                    ErrorCode.INVALID_REQUEST,
                    "This service has the schemes " + String.join(", ", byScheme.keySet())
                            + "; use one, or upgrade it");
        }
        return kind;
    }

    public Collection<CollectionKind> all() {
        return byScheme.values();
    }

    /** Refuses a route that is only for inboxes, or only for the others. */
    public void require(StoredCollection collection, boolean inbox) {
        if (of(collection.scheme()).isInbox() != inbox) {
            throw new ServiceException(
                    ErrorCode.WRONG_SCHEME,
                    "This route is for %s, and '%s' has the scheme %s"
                            .formatted(
                                    inbox ? "inboxes" : "full-text collections",
                                    collection.name(),
                                    collection.scheme()));
        }
    }
}
