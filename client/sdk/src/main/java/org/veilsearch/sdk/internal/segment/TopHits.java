package org.veilsearch.sdk.internal.segment;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.internal.collection.ResultPage;
import org.veilsearch.sdk.internal.document.Summary;

/**
 * Counts the hits of a search, and keeps those up to the end of the page that is asked for. It reads a document's date
 * only if its relevance can reach the page, and its row only to break a tie or to show it.
 */
public final class TopHits {
    private static final Comparator<Candidate> ORDER = Comparator.comparingDouble((Candidate hit) -> hit.relevance)
            .thenComparingLong(hit -> hit.rank)
            .reversed()
            .thenComparing(hit -> hit.document().name())
            .thenComparing(hit -> hit.document().id());

    private final View view;
    private final SearchOptions options;
    private final Sort sort;
    private final long wanted;
    private final PriorityQueue<Candidate> worstFirst = new PriorityQueue<>(ORDER.reversed());

    /** The last hit of the page, once the page is full. */
    private @Nullable Candidate last;

    private long total;

    public TopHits(View view, SearchOptions options, Sort sort) {
        this.view = view;
        this.options = options;
        this.sort = sort;
        this.wanted = options.limit() == 0 ? Long.MAX_VALUE : (long) options.offset() + options.limit();
    }

    /** The relevance is 0 unless the order is by it. */
    public void add(Segment segment, DocumentTable table, int number, float relevance) {
        total++;
        if (last != null && relevance < last.relevance) {
            return;
        }
        long rank = sort == Sort.OLDEST ? -table.date(number) : table.date(number);
        if (last == null || relevance > last.relevance || rank >= last.rank) {
            worstFirst.add(new Candidate(new View.Place(segment, table, number), relevance, rank));
            if (worstFirst.size() > wanted) {
                worstFirst.remove();
            }
            last = worstFirst.size() == wanted ? worstFirst.element() : null;
        }
    }

    public void addAll(Segment segment, BitSet numbers) {
        DocumentTable table = view.table(segment);
        numbers.stream().forEach(number -> add(segment, table, number, 0));
    }

    /** The function gives the snippets of the page's hits, if they are asked for. */
    public ResultPage page(Function<List<View.Place>, Map<DocumentId, Snippet>> snippets) {
        List<Candidate> page =
                worstFirst.stream().sorted(ORDER).skip(options.offset()).toList();
        Map<DocumentId, Snippet> byId = options.snippets()
                ? snippets.apply(page.stream().map(hit -> hit.place).toList())
                : Map.of();
        List<Hit> hits = page.stream()
                .<Hit>map(hit -> new ResultPage.Found(
                        hit.document(),
                        OptionalInt.empty(),
                        sort == Sort.BEST ? OptionalDouble.of(hit.relevance) : OptionalDouble.empty(),
                        Optional.ofNullable(byId.get(hit.document().documentId()))))
                .toList();
        return new ResultPage(total, hits, view.unindexed(), List.of());
    }

    private static final class Candidate {
        final View.Place place;
        final float relevance;

        /** Its date, negated if the oldest come first. */
        final long rank;

        private @Nullable Summary document;

        Candidate(View.Place place, float relevance, long rank) {
            this.place = place;
            this.relevance = relevance;
            this.rank = rank;
        }

        Summary document() {
            if (document == null) {
                document = place.document();
            }
            return document;
        }
    }
}
