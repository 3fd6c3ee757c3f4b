package org.veilsearch.sdk.internal.collection;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.document.Summary;

/** A {@link SearchResult}. */
public record Page(long total, List<Hit> hits, long unindexed, List<String> setAside) implements SearchResult {
    private static final Comparator<Summary> NEWEST_FIRST = Comparator.comparing(Summary::date)
            .reversed()
            .thenComparing(Summary::name)
            .thenComparing(Summary::id);

    /** The hits of the page that the options ask for. */
    public static List<Hit> hits(
            List<Summary> matches, SearchOptions options, Function<List<String>, Map<String, Snippet>> snippets) {
        List<Summary> page = matches.stream()
                .sorted(NEWEST_FIRST)
                .skip(options.offset())
                .limit(options.limit() == 0 ? Long.MAX_VALUE : options.limit())
                .toList();
        Map<String, Snippet> byId = options.snippets()
                ? snippets.apply(page.stream().map(Summary::id).toList())
                : Map.of();
        return page.stream()
                .<Hit>map(each -> new Found(each, OptionalInt.empty(), Optional.ofNullable(byId.get(each.id()))))
                .toList();
    }

    /** A {@link Hit}. */
    public record Found(DocumentInfo document, OptionalInt score, Optional<Snippet> snippet) implements Hit {
        /** Users log hits, and a snippet is plaintext. */
        @Override
        public String toString() {
            return document.toString();
        }
    }
}
