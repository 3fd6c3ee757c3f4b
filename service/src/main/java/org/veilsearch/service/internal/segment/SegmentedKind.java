package org.veilsearch.service.internal.segment;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.IndexRound;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.search.WorkLimit;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.kind.CollectionKind;
import org.veilsearch.service.internal.settings.Settings;
import org.veilsearch.service.internal.web.HeapBudget;

/** A scheme whose index is segments under a manifest. The client builds them, so the service has little to add. */
public abstract class SegmentedKind implements CollectionKind {

    private final SegmentObjects objects;
    private final Settings.Bounds limits;

    protected SegmentedKind(SegmentObjects objects, Settings settings) {
        this.limits = settings.limits();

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
    public final Set<DocumentId> inScope(StoredCollection collection, byte[] scope, List<DocumentId> ids) {
        return new HashSet<>(ids);
    }

    /** Gives each message of a round to its index. */
    protected final byte[] answer(StoredCollection collection, HeapBudget.Account heap, byte[] round, Index index) {
        collection.requireScheme(scheme());
        List<IndexRound.Part> parts = IndexRound.decode(round).parts();
        Map<ObjectId, ByteBuffer> mapped = objects.map(
                collection,
                parts.stream()
                        .map(IndexRound.Part::index)
                        .distinct()
                        .map(ObjectId::new)
                        .toList());
        SearchCost cost = new SearchCost(limits, heap, round.length);
        List<IndexRound.Part> answers = new ArrayList<>();
        for (IndexRound.Part part : parts) {
            ObjectId id = new ObjectId(part.index());
            byte[] answer = index.answer(requireNonNull(mapped.get(id)), part.message(), cost.on(id));
            answers.add(new IndexRound.Part(part.index(), answer));
        }
        return new IndexRound(answers).encode();
    }

    /** The scheme's half of a search. */
    protected interface Index {
        byte[] answer(ByteBuffer index, byte[] request, WorkLimit limit);
    }
}
