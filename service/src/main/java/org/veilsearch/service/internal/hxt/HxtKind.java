package org.veilsearch.service.internal.hxt;

import io.swagger.v3.oas.annotations.Operation;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.search.HxtIndex;
import org.veilsearch.service.internal.access.Addressed;
import org.veilsearch.service.internal.segment.SegmentObjects;
import org.veilsearch.service.internal.segment.SegmentedKind;
import org.veilsearch.service.internal.settings.Settings;
import org.veilsearch.service.internal.web.Binary;

@RestController
final class HxtKind extends SegmentedKind {
    HxtKind(Addressed addressed, SegmentObjects objects, Settings settings) {
        super(addressed, objects, settings);
    }

    @Override
    public String scheme() {
        return "hxt";
    }

    @Operation(summary = "Answer either round of an HXT search, for all segments")
    @PostMapping(path = "/v1/collections/{name}/search/hxt", consumes = Binary.TYPE, produces = Binary.TYPE)
    byte[] searchHxt(@PathVariable String name, @RequestBody byte[] round) {
        return answer(
                name, round, (index, request, limit) -> HxtIndex.wrap(index).answer(request, limit));
    }
}
