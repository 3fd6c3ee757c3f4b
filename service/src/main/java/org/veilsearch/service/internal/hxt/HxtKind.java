package org.veilsearch.service.internal.hxt;

import io.swagger.v3.oas.annotations.Operation;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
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
    HxtKind(SegmentObjects objects, Settings settings) {
        super(objects, settings);
    }

    @Override
    public String scheme() {
        return "hxt";
    }

    @Operation(summary = "Answer either round of an HXT search, for all segments")
    @PostMapping(path = "/v1/collections/{name}/search/hxt", consumes = Binary.TYPE, produces = Binary.TYPE)
    byte[] searchHxt(StoredCollection collection, HeapBudget.Account heap, @RequestBody byte[] round) {
        return answer(
                collection,
                heap,
                round,
                (index, request, limit) -> HxtIndex.wrap(index).answer(request, limit));
    }
}
