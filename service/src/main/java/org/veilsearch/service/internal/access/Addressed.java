package org.veilsearch.service.internal.access;

import jakarta.servlet.http.HttpServletRequest;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;

/** Finds the collection that the current request addresses. */
@Component
public final class Addressed {
    private final CollectionTable collections;
    private final HttpServletRequest currentRequest;

    Addressed(CollectionTable collections, HttpServletRequest currentRequest) {
        this.collections = collections;
        this.currentRequest = currentRequest;
    }

    public StoredCollection collection(String name) {
        StoredCollection collection = collections.require(name);
        String expected = currentRequest.getHeader(Messages.COLLECTION_ID_HEADER);
        if ((expected != null && !expected.equals(collection.id()))
                || !AccessRules.caller().reaches(collection)) {
            throw new ServiceException(
                    ErrorCode.UNKNOWN_COLLECTION,
                    "The collection '" + name + "' was dropped, and another has its name; open it again");
        }
        return collection;
    }

    public StoredCollection collection(String name, String scheme) {
        StoredCollection collection = collection(name);
        if (!collection.scheme().equals(scheme)) {
            throw new ServiceException(
                    ErrorCode.WRONG_SCHEME,
                    "The collection '%s' has the scheme %s, not %s; use that scheme's route"
                            .formatted(name, collection.scheme(), scheme));
        }
        return collection;
    }
}
