package org.veilsearch.service.internal.compact;

import io.swagger.v3.oas.annotations.Operation;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.search.CompactIndex;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.segment.SegmentObjects;
import org.veilsearch.service.internal.segment.SegmentedKind;
import org.veilsearch.service.internal.settings.Settings;
import org.veilsearch.service.internal.web.Binary;
import org.veilsearch.service.internal.web.HeapBudget;

@RestController
final class CompactKind extends SegmentedKind {
    CompactKind(SegmentObjects objects, Settings settings) {
        super(objects, settings);
    }

    @Override
    public String scheme() {
        return "compact";
    }

    @Operation(summary = "Return encrypted lists or sealed filter blocks, for all segments")
    @PostMapping(path = "/v1/collections/{name}/search/compact", consumes = Binary.TYPE, produces = Binary.TYPE)
    byte[] searchCompact(StoredCollection collection, HeapBudget.Account heap, @RequestBody byte[] round) {
        return answer(
                collection,
                heap,
                round,
                (index, request, limit) -> CompactIndex.wrap(index).answer(request, limit));
    }
}
