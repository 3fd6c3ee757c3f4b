package org.veilsearch.service.internal.segment;

import io.swagger.v3.oas.annotations.Hidden;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.web.internal.Refusal;

/** Full-text collections that clients search in their own copies, so the service only keeps the segments. */
@RestController
final class CompactKind extends SegmentedKind {
    @Override
    public String scheme() {
        return "compact";
    }

    @Hidden
    @PostMapping("/v1/collections/{name}/search/compact")
    @SuppressWarnings("DoNotCallSuggester") // Only Spring calls it.
    void refuseRelease1Search() {
        throw Refusal.invalid("Clients now search compact collections themselves; upgrade this Veilsearch client");
    }
}
