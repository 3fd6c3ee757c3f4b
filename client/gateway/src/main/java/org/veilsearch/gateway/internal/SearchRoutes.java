package org.veilsearch.gateway.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.internal.HitJson;

/** Searches a collection, and completes words. */
@RestController
@RequestMapping("/api/collections/{collection}")
@Tag(name = "Search")
record SearchRoutes(Library library) {
    private static final int COMPLETIONS = 8;

    @Operation(
            summary = "Search in the query language",
            description =
                    "A limit of 0 means all. Snippets show the service which documents are on the page. `trace` adds the requests that the search made to the service.")
    @GetMapping("/search")
    Answer search(
            @PathVariable String collection,
            @RequestParam String q,
            @RequestParam(defaultValue = "10") int limit,
            @RequestParam(defaultValue = "1") int page,
            @RequestParam(defaultValue = "true") boolean snippets,
            @RequestParam(defaultValue = "false") boolean trace) {
        Paging paging = new Paging(limit, page);
        try (RequestTrace made = new RequestTrace()) {
            SearchResult result =
                    library.open(collection).search(q, paging.options().withSnippets(snippets));
            return new Answer(
                    q,
                    result.total(),
                    result.hits().stream().map(HitJson::of).toList(),
                    page,
                    paging.hasMore(result),
                    result.unindexed(),
                    result.setAside(),
                    trace ? made.requests : null);
        }
    }

    @Operation(summary = "Complete a word from the index, which tells the service nothing")
    @GetMapping("/complete")
    List<String> complete(@PathVariable String collection, @RequestParam String prefix) {
        return library.open(collection).complete(prefix, COMPLETIONS);
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Answer(
            String query,
            long total,
            List<Map<String, Object>> hits,
            int page,
            boolean more,
            long unindexed,
            List<String> setAside,
            @Nullable List<RequestTrace.Request> requests) {}
}
