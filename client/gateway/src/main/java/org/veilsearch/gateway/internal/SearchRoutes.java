package org.veilsearch.gateway.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.internal.querytree.FieldNames;

/** Searches a collection, and completes words. */
@RestController
@RequestMapping("/api/collections/{collection}")
@Tag(name = "Search")
record SearchRoutes(KeptCollections collections) {
    private static final int COMPLETIONS = 8;

    @Operation(
            summary = "Search, in the query language or by free text",
            description =
                    "A limit of 0 means all. In every scheme but `compact`, snippets show the service which documents are on the page. `trace` adds the requests that the search made to the service. A hit of `compact` has a `relevance` when sorted best first.")
    @GetMapping("/search")
    SearchAnswer search(
            @PathVariable String collection,
            @RequestParam String q,
            @Parameter(
                            description =
                                    "`best`, `newest`, `oldest`, `FIELD:asc` or `FIELD:desc`. Without it, newest first, but best first with `any` and in a ranked inbox.")
                    @RequestParam(defaultValue = "")
                    String sort,
            @Parameter(description = Queries.ANY) @RequestParam(defaultValue = "false") boolean any,
            @Parameter(
                            description =
                                    "Counts all hits by a field's values, or by `from`, `to`, `year` or `month`. Only `compact` can.")
                    @RequestParam(required = false)
                    @Nullable
                    List<String> countBy,
            @Parameter(description = Queries.FILTER) @RequestParam(defaultValue = "") String filter,
            @Parameter(description = Queries.FIELD) @RequestParam(required = false) @Nullable List<String> field,
            @RequestParam(defaultValue = "10") int limit,
            @RequestParam(defaultValue = "1") int page,
            @Parameter(description = "Without it they are on, but off in `hxt`.")
                    @RequestParam(required = false)
                    @Nullable
                    Boolean snippets,
            @RequestParam(defaultValue = "false") boolean trace,
            @RequestAttribute(Tracing.TRACE) RequestTrace made) {
        Paging paging = new Paging(limit, page);
        String[] counted = Stream.ofNullable(countBy)
                .flatMap(List::stream)
                .flatMap(names -> Arrays.stream(names.split(",", -1)))
                .filter(name -> !name.isEmpty())
                .toArray(String[]::new);
        SearchOptions options = JsonFields.checked(() -> sorted(
                        snippets == null ? paging.options() : paging.options().withSnippets(snippets), sort)
                .withCountBy(counted));
        Query query = Queries.narrowed(Queries.typed(q, any), filter, Objects.requireNonNullElse(field, List.of()));
        return collections.use(collection, opened -> {
            // A ranked search counts only as far as it is asked, so one more hit shows whether another page follows.
            boolean probing = opened.scheme().isRanked() && limit > 0 && limit < Integer.MAX_VALUE;
            SearchResult result = opened.search(query, probing ? options.withLimit(limit + 1) : options);
            List<Hit> hits = result.hits()
                    .subList(
                            0,
                            probing
                                    ? Math.min(limit, result.hits().size())
                                    : result.hits().size());
            return new SearchAnswer(
                    q,
                    result.total() - (result.hits().size() - hits.size()),
                    hits.stream().map(Answers.Found::of).toList(),
                    page,
                    paging.hasMore(result.total()),
                    result.counts(),
                    result.unindexed(),
                    result.notes(),
                    result.suggestion().orElse(null),
                    result.setAside(),
                    trace ? made.requests() : null);
        });
    }

    @Operation(summary = "Complete a word from the index, which tells the service nothing")
    @GetMapping("/complete")
    List<String> complete(@PathVariable String collection, @RequestParam String prefix) {
        return collections.use(collection, opened -> opened.complete(prefix, COMPLETIONS));
    }

    @Operation(summary = "Complete a field's value from a compact collection's index, commonest first")
    @GetMapping("/values")
    List<String> completeValue(
            @PathVariable String collection,
            @RequestParam String field,
            @RequestParam(defaultValue = "") String prefix) {
        String name = JsonFields.checked(() -> FieldNames.requireOwn(field));
        return collections.use(collection, opened -> opened.completeValue(name, prefix, COMPLETIONS));
    }

    static SearchOptions sorted(SearchOptions options, String sort) {
        return sort.isEmpty() ? options : options.withSort(JsonFields.checked(() -> Sort.named(sort)));
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record SearchAnswer(
            String query,
            long total,
            List<Answers.Found> hits,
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
