package org.veilsearch.service.internal.ranked;

import java.io.IOException;
import java.util.Set;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.search.internal.ranked.Evaluator;
import org.veilsearch.search.internal.ranked.Shape;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.kind.CollectionKind;

/** Inboxes in which each document has one encrypted vector of counters, which is stored with it. */
record RankedKind(String scheme, boolean lattice, Forests forests, RankedQueries queries) implements CollectionKind {
    @Override
    public boolean isInbox() {
        return true;
    }

    @Override
    public void requireSettings(Messages.NewCollection settings) {
        ServiceException.require(
                settings.keywords() <= Shape.MAX_KEYWORDS,
                "A ranked document has up to " + Shape.MAX_KEYWORDS + " keywords");
        ServiceException.require(
                Evaluator.decode(settings.serviceKey()).shape().batched() == lattice,
                "The service key is not one of the scheme " + scheme);
    }

    @Override
    public Intake intake(StoredCollection collection, int documents) {
        Evaluator evaluator = forests.evaluator(collection);
        return document -> {
            ServiceException.require(document.tags().size() == 1, "Each document of a ranked inbox carries one index");
            ServiceException.require(
                    document.record().length <= Limits.RANKED_RECORD_BYTES,
                    "A ranked document's record has up to " + Limits.RANKED_RECORD_BYTES + " bytes");
            evaluator.requireIndex(document.tags().get(0));
            return document.tags().get(0);
        };
    }

    @Override
    public void prepare(StoredCollection collection) {
        forests.prepare(collection);
    }

    @Override
    public void keepOnly(Set<CollectionId> collectionIds) throws IOException {
        queries.forgetExpired();
        forests.keepOnly(collectionIds);
    }

    @Override
    public void check(StoredCollection collection) {
        forests.checkLeaves(collection);
    }
}
