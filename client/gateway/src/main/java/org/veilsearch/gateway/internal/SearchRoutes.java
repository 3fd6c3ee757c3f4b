package org.veilsearch.gateway.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.internal.HitJson;
import org.veilsearch.sdk.internal.querytree.FieldNames;

/** Searches a collection, and completes words. */
@RestController
@RequestMapping("/api/collections/{collection}")
@Tag(name = "Search")
record SearchRoutes(Library library) {
    private static final int COMPLETIONS = 8;

    @Operation(
            summary = "Search, in the query language or by free text",
            description =
                    "A limit of 0 means all. In every scheme but `compact`, snippets show the service which documents are on the page. `trace` adds the requests that the search made to the service. A hit of `compact` has a `relevance` when sorted best first.")
    @GetMapping("/search")
    Answer search(
            @PathVariable String collection,
            @RequestParam String q,
            @Parameter(
                            description =
                                    "`best`, `newest`, `oldest`, `FIELD:asc` or `FIELD:desc`. Without it, newest first, but best first with `any` and in a ranked inbox.")
                    @RequestParam(defaultValue = "")
                    String sort,
            @Parameter(description = "Reads `q` as free text: any of its words, in any inflection. Only `compact` can.")
                    @RequestParam(defaultValue = "false")
                    boolean any,
            @Parameter(
                            description =
                                    "Counts all hits by a field's values, or by `from`, `to`, `year` or `month`. Only `compact` can.")
                    @RequestParam(defaultValue = "")
                    List<String> countBy,
            @Parameter(
                            description =
                                    "A query that the hits must match too, such as one tenant's field. It can go with `any`.")
                    @RequestParam(defaultValue = "")
                    String filter,
            @RequestParam(defaultValue = "10") int limit,
            @RequestParam(defaultValue = "1") int page,
            @RequestParam(defaultValue = "true") boolean snippets,
            @RequestParam(defaultValue = "false") boolean trace) {
        Paging paging = new Paging(limit, page);
        SearchOptions options = JsonFields.checked(() -> sorted(paging.options().withSnippets(snippets), sort)
                .withCountBy(countBy.stream().filter(field -> !field.isEmpty()).toArray(String[]::new)));
        try (RequestTrace made = new RequestTrace()) {
            Query typed = any ? Query.any(q) : Query.parse(q);
            SearchResult result =
                    library.open(collection).search(filter.isBlank() ? typed : typed.and(Query.parse(filter)), options);
            return new Answer(
                    q,
                    result.total(),
                    result.hits().stream().map(HitJson::of).toList(),
                    page,
                    paging.hasMore(result),
                    result.counts(),
                    result.unindexed(),
                    result.notes(),
                    result.suggestion().orElse(null),
                    result.setAside(),
                    trace ? made.requests : null);
        }
    }

    @Operation(
            summary = "Complete a word from the index, which tells the service nothing",
            description = "The header Veilsearch-Requests counts the requests that it made to the service.")
    @GetMapping("/complete")
    List<String> complete(@PathVariable String collection, @RequestParam String prefix, HttpServletResponse response) {
        try (RequestTrace made = new RequestTrace()) {
            List<String> words = library.open(collection).complete(prefix, COMPLETIONS);
            response.setIntHeader("Veilsearch-Requests", made.requests.size());
            return words;
        }
    }

    @Operation(summary = "Complete a field's value from a compact collection's index, commonest first")
    @GetMapping("/values")
    List<String> completeValue(
            @PathVariable String collection,
            @RequestParam String field,
            @RequestParam(defaultValue = "") String prefix) {
        return library.open(collection)
                .completeValue(JsonFields.checked(() -> FieldNames.requireOwn(field)), prefix, COMPLETIONS);
    }

    static SearchOptions sorted(SearchOptions options, String sort) {
        return sort.isEmpty() ? options : options.withSort(JsonFields.checked(() -> Sort.named(sort)));
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Answer(
            String query,
            long total,
            List<Map<String, Object>> hits,
            int page,
            boolean more,

            @Schema(description = "For each field of `countBy`, how many hits have each value")
            Map<String, Map<String, Long>> counts,

            @Schema(description = "How many documents have text that could not be fully searched")
            long unindexed,

            @Schema(description = "Sentences on parts of the query that may have been meant otherwise")
            List<String> notes,

            @Schema(description = "The query with commoner spellings, if a word finds nothing or very little") @Nullable
            String suggestion,

            List<String> setAside,
            @Nullable List<RequestTrace.Request> requests) {}
}
