package org.veilsearch.gateway.internal;

import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.web.internal.Refusal;

/** Which hits a request asks for. A limit of 0 means all, and pages count from 1. */
record Paging(int limit, int page) {
    Paging {
        if (limit < 0 || page < 1 || (limit == 0 && page > 1)) {
            throw Refusal.invalid("The limit is 0 or more, and the page is 1 or more and needs a limit");
        }
    }

    SearchOptions options() {
        return SearchOptions.defaults().withLimit(limit).withOffset((int)
                Math.min(Integer.MAX_VALUE, (page - 1L) * limit));
    }

    /** A search that scores its hits counts only to the end of its page, so a full page may have another after it. */
    boolean hasMore(SearchResult result) {
        boolean scored = result.hits().stream().anyMatch(hit -> hit.score().isPresent());
        return limit > 0 && (scored ? result.hits().size() == limit : (long) page * limit < result.total());
    }
}
