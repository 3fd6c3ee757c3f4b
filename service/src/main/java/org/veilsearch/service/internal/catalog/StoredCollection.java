package org.veilsearch.service.internal.catalog;

import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.failure.ServiceException;

/**
 * What every request needs to know of a collection.
 *
 * @param creator the name of the creator that owns it, or empty
 */
public record StoredCollection(CollectionId id, String name, String scheme, int keywords, String creator) {
    /** Refuses a call of a route that is another scheme's. */
    public void requireScheme(String wanted) {
        if (!scheme.equals(wanted)) {
            throw new ServiceException(
                    ErrorCode.WRONG_SCHEME,
                    "The collection '%s' has the scheme %s, not %s; use that scheme's route"
                            .formatted(name, scheme, wanted));
        }
    }
}
