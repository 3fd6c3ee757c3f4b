package org.veilsearch.service.internal.segment;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.veilsearch.protocol.internal.IndexRound;
import org.veilsearch.search.WorkLimit;
import org.veilsearch.service.internal.access.Addressed;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.kind.CollectionKind;
import org.veilsearch.service.internal.settings.Settings;

/** A scheme whose index is segments under a manifest. The client builds them, so the service has little to add. */
public abstract class SegmentedKind implements CollectionKind {
    private final Addressed addressed;
    private final SegmentObjects objects;
    private final Settings.Bounds limits;

    protected SegmentedKind(Addressed addressed, SegmentObjects objects, Settings settings) {
        this.limits = settings.limits();
        this.addressed = addressed;
        this.objects = objects;
    }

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
    public final void requireScope(byte[] scope) {
        ServiceException.require(scope.length == 0, "A full-text collection is shared whole; leave the scope empty");
    }

    @Override
    public final Set<String> inScope(StoredCollection collection, byte[] scope, List<String> ids) {
        return new HashSet<>(ids);
    }

    /** Gives each message of a round to its index. */
    protected final byte[] answer(String name, byte[] round, Index index) {
        StoredCollection collection = addressed.collection(name, scheme());
        List<IndexRound.Part> parts = IndexRound.decode(round).parts();
        Map<String, ByteBuffer> mapped = objects.map(
                collection,
                parts.stream().map(IndexRound.Part::index).distinct().toList());
        SearchCost cost = new SearchCost(limits, round.length);
        return new IndexRound(parts.stream()
                        .map(part -> new IndexRound.Part(
                                part.index(),
                                index.answer(
                                        requireNonNull(mapped.get(part.index())),
                                        part.message(),
                                        cost.on(part.index()))))
                        .toList())
                .encode();
    }

    /** The scheme's half of a search. */
    protected interface Index {
        byte[] answer(ByteBuffer index, byte[] request, WorkLimit limit);
    }
}
