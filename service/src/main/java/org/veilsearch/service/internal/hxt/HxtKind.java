package org.veilsearch.service.internal.hxt;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.Operation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.IndexRound;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.search.HxtIndex;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.segment.SegmentObjects;
import org.veilsearch.service.internal.segment.SegmentedKind;
import org.veilsearch.service.internal.settings.Settings;
import org.veilsearch.service.internal.web.Binary;
import org.veilsearch.service.internal.web.HeapBudget;

/** Full-text collections whose indexes the service searches by HXT. */
@RestController
final class HxtKind extends SegmentedKind {
    private final SegmentObjects objects;
    private final Settings.Bounds limits;

    HxtKind(SegmentObjects objects, Settings settings) {
        this.objects = objects;
        this.limits = settings.limits();
    }

    @Override
    public String scheme() {
        return "hxt";
    }

    @Operation(summary = "Answer either round of an HXT search, for all segments")
    @PostMapping(path = "/v1/collections/{name}/search/hxt", consumes = Binary.TYPE, produces = Binary.TYPE)
    byte[] searchHxt(StoredCollection collection, HeapBudget.Account heap, @RequestBody byte[] round) {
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
            HxtIndex index = HxtIndex.wrap(requireNonNull(mapped.get(id)));
            answers.add(new IndexRound.Part(part.index(), index.answer(part.message(), cost.on(id))));
        }
        return new IndexRound(answers).encode();
    }
}
