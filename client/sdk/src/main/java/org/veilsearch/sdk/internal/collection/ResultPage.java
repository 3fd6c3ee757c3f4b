package org.veilsearch.sdk.internal.collection;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.document.Summary;

/** One page of a search or a list. */
public record ResultPage(
        long total,
        List<Hit> hits,
        long unindexed,
        List<String> setAside,
        List<String> notes,
        Optional<String> suggestion,
        Map<String, Map<String, Long>> counts)
        implements SearchResult {
    public ResultPage(long total, List<Hit> hits, long unindexed, List<String> setAside) {
        this(total, hits, unindexed, setAside, List.of(), Optional.empty(), Map.of());
    }

    public ResultPage withAdvice(List<String> given, Optional<String> respelled) {
        return new ResultPage(total, hits, unindexed, setAside, given, respelled, counts);
    }

    public ResultPage withCounts(Map<String, Map<String, Long>> given) {
        return new ResultPage(total, hits, unindexed, setAside, notes, suggestion, given);
    }

    /** Fails if the options ask for what needs every hit's fields. */
    public static void refuseFields(SearchOptions options, String searcher) {
        if (!options.countBy().isEmpty() || options.sort().flatMap(Sort::field).isPresent()) {
            throw new UnsupportedQueryException(
                    searcher + " has no index of fields by which to sort or count; use a compact collection");
        }
    }

    /** The order that the options ask for, where there are only dates to sort by. */
    public static Sort byDate(SearchOptions options, String searcher) {
        refuseFields(options, searcher);
        if (options.sort().orElse(Sort.NEWEST).equals(Sort.BEST)) {
            throw new UnsupportedQueryException(searcher
                    + " cannot put the best hits first; sort by newest or oldest, or search a compact collection");
        }
        return options.sort().orElse(Sort.NEWEST);
    }

    /** Users log results, and notes and suggestions quote the query. */
    @Override
    public String toString() {
        return total + " hits: " + hits;
    }

    /** The hits of the page that the options ask for. */
    public static List<Hit> hits(
            Describer describer,
            List<Summary> matches,
            SearchOptions options,
            Sort sort,
            Function<List<DocumentId>, Map<DocumentId, Snippet>> snippets) {
        Comparator<Instant> dates = sort.equals(Sort.OLDEST) ? Comparator.naturalOrder() : Comparator.reverseOrder();
        List<Summary> page = matches.stream()
                .sorted(Comparator.comparing(Summary::date, dates)
                        .thenComparing(Summary::name)
                        .thenComparing(Summary::id))
                .skip(options.offset())
                .limit(options.limit() == 0 ? Long.MAX_VALUE : options.limit())
                .toList();
        Map<DocumentId, Snippet> byId = options.snippets()
                ? snippets.apply(page.stream().map(Summary::documentId).toList())
                : Map.of();
        return page.stream()
                .<Hit>map(each -> new Found(
                        describer.describe(each),
                        OptionalInt.empty(),
                        OptionalDouble.empty(),
                        Optional.ofNullable(byId.get(each.documentId()))))
                .toList();
    }

    /** One hit of a page. */
    public record Found(DocumentInfo document, OptionalInt score, OptionalDouble relevance, Optional<Snippet> snippet)
            implements Hit {
        /** Users log hits, and a snippet is plaintext. */
        @Override
        public String toString() {
            return document.toString();
        }
    }
}
