package org.veilsearch.service.internal.compact;

import io.swagger.v3.oas.annotations.Operation;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.search.CompactIndex;
import org.veilsearch.service.internal.access.Addressed;
import org.veilsearch.service.internal.segment.SegmentObjects;
import org.veilsearch.service.internal.segment.SegmentedKind;
import org.veilsearch.service.internal.settings.Settings;
import org.veilsearch.service.internal.web.Binary;

@RestController
final class CompactKind extends SegmentedKind {
    CompactKind(Addressed addressed, SegmentObjects objects, Settings settings) {
        super(addressed, objects, settings);
    }

    @Override
    public String scheme() {
        return "compact";
    }

    @Operation(summary = "Return encrypted lists or sealed filter blocks, for all segments")
    @PostMapping(path = "/v1/collections/{name}/search/compact", consumes = Binary.TYPE, produces = Binary.TYPE)
    byte[] searchCompact(@PathVariable String name, @RequestBody byte[] round) {
        return answer(
                name, round, (index, request, limit) -> CompactIndex.wrap(index).answer(request, limit));
    }
}
