package org.veilsearch.service.internal.segment;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.kind.CollectionKind;

/** A scheme whose index is segments under a manifest. The client builds them, so the service has little to add. */
public abstract class SegmentedKind implements CollectionKind {
    @Override
    public final boolean isInbox() {
        return false;
    }

    @Override
    public final Intake intake(StoredCollection collection, int documents) {
        return document -> {
            ServiceException.require(document.tags().isEmpty(), "Only an inbox's documents carry tags");
            return new byte[0];
        };
    }

    @Override
    public final void requireScope(StoredCollection collection, byte[] scope) {
        ServiceException.require(scope.length == 0, "A full-text collection is shared whole; leave the scope empty");
    }

    @Override
    public final Set<DocumentId> inScope(StoredCollection collection, byte[] scope, List<DocumentId> ids) {
        return new HashSet<>(ids);
    }
}
