package org.veilsearch.sdk.internal.segment;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.collection.ResultPage;
import org.veilsearch.sdk.internal.document.Summary;

/**
 * Counts the hits of a search, and keeps those up to the end of the page that is asked for: newest first, and then by
 * name and id. It reads a document's row only to break a tie, or to show it.
 */
public final class TopHits {
    private static final Comparator<Candidate> ORDER = Comparator.comparingLong((Candidate hit) -> hit.date)
            .reversed()
            .thenComparing(hit -> hit.document().name())
            .thenComparing(hit -> hit.document().id());

    private final View view;
    private final SearchOptions options;
    private final long wanted;
    private final PriorityQueue<Candidate> worstFirst = new PriorityQueue<>(ORDER.reversed());
    private long total;

    public TopHits(View view, SearchOptions options) {
        this.view = view;
        this.options = options;
        this.wanted = options.limit() == 0 ? Long.MAX_VALUE : (long) options.offset() + options.limit();
    }

    public void add(Segment segment, DocumentTable table, int number) {
        total++;
        long date = table.date(number);
        if (worstFirst.size() < wanted || date >= worstFirst.element().date) {
            worstFirst.add(new Candidate(new View.Place(segment, table, number), date));
            if (worstFirst.size() > wanted) {
                worstFirst.remove();
            }
        }
    }

    public void addAll(Segment segment, BitSet numbers) {
        DocumentTable table = view.table(segment);
        numbers.stream().forEach(number -> add(segment, table, number));
    }

    /** The function gives the snippets of the page's hits, if they are asked for. */
    public SearchResult page(Function<List<View.Place>, Map<DocumentId, Snippet>> snippets) {
        List<Candidate> page =
                worstFirst.stream().sorted(ORDER).skip(options.offset()).toList();
        Map<DocumentId, Snippet> byId = options.snippets()
                ? snippets.apply(page.stream().map(hit -> hit.place).toList())
                : Map.of();
        List<Hit> hits = page.stream()
                .<Hit>map(hit -> new ResultPage.Found(
                        hit.document(),
                        OptionalInt.empty(),
                        Optional.ofNullable(byId.get(hit.document().documentId()))))
                .toList();
        return new ResultPage(total, hits, view.unindexed(), List.of());
    }

    private static final class Candidate {
        final View.Place place;
        final long date;
        private @Nullable Summary document;

        Candidate(View.Place place, long date) {
            this.place = place;
            this.date = date;
        }

        Summary document() {
            if (document == null) {
                document = place.document();
            }
            return document;
        }
    }
}
