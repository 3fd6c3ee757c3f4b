package org.veilsearch.service.internal.segment;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.IndexRound;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.service.internal.ServiceException;
import org.veilsearch.service.internal.access.Addressed;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.collection.CollectionKind;

/** A scheme whose index is segments under a manifest. The client builds them, so the service has little to add. */
public abstract class SegmentedKind implements CollectionKind {
    private final Addressed addressed;
    private final SegmentObjects objects;

    protected SegmentedKind(Addressed addressed, SegmentObjects objects) {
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
    protected final byte[] answer(String name, byte[] round, BiFunction<ByteBuffer, byte[], byte[]> index) {
        StoredCollection collection = addressed.collection(name, scheme());
        Map<String, ByteBuffer> mapped = new HashMap<>();
        List<IndexRound.Part> answers = new ArrayList<>();
        long answered = 0;
        for (IndexRound.Part part : IndexRound.decode(round).parts()) {
            byte[] answer = index.apply(
                    mapped.computeIfAbsent(part.index(), id -> objects.map(collection, id)), part.message());
            answers.add(new IndexRound.Part(part.index(), answer));
            answered += answer.length;
            if (answered > 2L * Limits.MESSAGE_BYTES) {
                throw new ServiceException(ErrorCode.TOO_LARGE, "The search has too many candidates; add a rarer word");
            }
        }
        return new IndexRound(answers).encode();
    }
}
