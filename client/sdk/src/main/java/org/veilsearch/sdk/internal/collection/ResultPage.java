package org.veilsearch.sdk.internal.collection;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.document.Summary;

/** One page of a search or a list. */
public record ResultPage(long total, List<Hit> hits, long unindexed, List<String> setAside) implements SearchResult {
    private static final Comparator<Summary> NEWEST_FIRST = Comparator.comparing(Summary::date)
            .reversed()
            .thenComparing(Summary::name)
            .thenComparing(Summary::id);

    /** The hits of the page that the options ask for. */
    public static List<Hit> hits(
            List<Summary> matches,
            SearchOptions options,
            Function<List<DocumentId>, Map<DocumentId, Snippet>> snippets) {
        List<Summary> page = matches.stream()
                .sorted(NEWEST_FIRST)
                .skip(options.offset())
                .limit(options.limit() == 0 ? Long.MAX_VALUE : options.limit())
                .toList();
        Map<DocumentId, Snippet> byId = options.snippets()
                ? snippets.apply(page.stream().map(Summary::documentId).toList())
                : Map.of();
        return page.stream()
                .<Hit>map(
                        each -> new Found(each, OptionalInt.empty(), Optional.ofNullable(byId.get(each.documentId()))))
                .toList();
    }

    /** One hit of a page. */
    public record Found(DocumentInfo document, OptionalInt score, Optional<Snippet> snippet) implements Hit {
        /** Users log hits, and a snippet is plaintext. */
        @Override
        public String toString() {
            return document.toString();
        }
    }
}
