package org.veilsearch.service.internal.hxt;

import java.util.HashMap;
import java.util.Map;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.search.WorkLimit;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;
import org.veilsearch.service.internal.web.HeapBudget;

/** What one round of a search has cost so far, over all its segments. */
final class SearchCost {
    private final Settings.Bounds limits;
    private final HeapBudget.Account heap;
    private final Map<ObjectId, Long> terms = new HashMap<>();
    private long candidates;
    private long bytes;

    SearchCost(Settings.Bounds limits, HeapBudget.Account heap, long requestBytes) {
        this.heap = heap;
        this.limits = limits;
        this.bytes = requestBytes;
    }

    /** Every segment is asked for the same terms, so those count for each apart. */
    WorkLimit on(ObjectId index) {
        return (moreTerms, moreCandidates, moreBytes) -> {
            candidates += moreCandidates;
            bytes += moreBytes;
            if (terms.merge(index, (long) moreTerms, Long::sum) > limits.terms()) {
                throw new ServiceException(
                        ErrorCode.QUERY_TOO_BROAD,
                        "The search has over " + limits.terms() + " terms; make its prefixes longer");
            } else if (candidates > limits.candidates()
                    || bytes > Math.min(heap.mostBytes(), 3L * Limits.MESSAGE_BYTES)) {
                throw new ServiceException(
                        ErrorCode.QUERY_TOO_BROAD, "The search has too many candidates; add a rarer word");
            }
            heap.hold(bytes);
        };
    }
}
