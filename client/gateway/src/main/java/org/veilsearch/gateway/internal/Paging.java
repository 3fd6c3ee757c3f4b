package org.veilsearch.gateway.internal;

import java.util.List;
import org.veilsearch.sdk.SearchOptions;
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

    boolean hasMore(long total) {
        return limit > 0 && (long) page * limit < total;
    }

    <T> List<T> of(List<T> all) {
        return all.stream()
                .skip(options().offset())
                .limit(limit == 0 ? Long.MAX_VALUE : limit)
                .toList();
    }
}
