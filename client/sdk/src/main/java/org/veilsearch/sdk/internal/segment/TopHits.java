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
import org.veilsearch.sdk.internal.collection.Describer;
import org.veilsearch.sdk.internal.collection.ResultPage;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.text.FieldValue;

/**
 * Counts the hits of a search, and keeps those up to the end of the page that is asked for. It reads a document's date
 * only if its relevance or its value can reach the page, and its row only to break a tie or to show it.
 */
public final class TopHits {
    private final View view;
    private final SearchOptions options;
    private final Sort sort;
    private final long wanted;
    private final Comparator<@Nullable FieldValue> byValue;
    private final Comparator<Candidate> order;
    private final PriorityQueue<Candidate> worstFirst;

    /** The last hit of the page, once the page is full. */
    private @Nullable Candidate last;

    private long total;

    public TopHits(View view, SearchOptions options, Sort sort) {
        this.view = view;
        this.options = options;
        this.sort = sort;
        this.wanted = options.limit() == 0 ? Long.MAX_VALUE : (long) options.offset() + options.limit();
        this.byValue = Comparator.nullsLast(FieldValue.order(sort.isDescending()));
        this.order = Comparator.comparingDouble((Candidate hit) -> -hit.relevance)
                .thenComparing((one, other) -> byValue.compare(one.value, other.value))
                .thenComparingLong(hit -> -hit.rank)
                .thenComparing(hit -> hit.nameAndId().get(0))
                .thenComparing(hit -> hit.nameAndId().get(1));
        this.worstFirst = new PriorityQueue<>(order.reversed());
    }

    /** How many hits there are up to the end of the page. */
    public long wanted() {
        return wanted;
    }

    /** The relevance is 0 and the value is absent, unless the order is by that. */
    public void add(Segment segment, DocumentTable table, int number, float relevance, @Nullable FieldValue value) {
        total++;
        int place = last == null ? -1 : Float.compare(last.relevance, relevance);
        place = last != null && place == 0 ? byValue.compare(value, last.value) : place;
        if (place > 0) {
            return;
        }
        long rank = sort.equals(Sort.OLDEST) ? -table.date(number) : table.date(number);
        if (last == null || place < 0 || rank >= last.rank) {
            Candidate hit = new Candidate(new View.Place(segment, table, number), relevance, value, rank);
            if (last == null || order.compare(hit, last) < 0) {
                worstFirst.add(hit);
                if (worstFirst.size() > wanted) {
                    worstFirst.remove();
                }
                last = worstFirst.size() == wanted ? worstFirst.element() : null;
            }
        }
    }

    /** Counts hits that are known to lie beyond the page. */
    public void addBeyondPage(long count) {
        total += count;
    }

    public void addAll(Segment segment, BitSet numbers) {
        DocumentTable table = view.table(segment);
        numbers.stream().forEach(number -> add(segment, table, number, 0, null));
    }

    /** The function gives the snippets of the page's hits, if they are asked for. */
    public ResultPage page(Function<List<View.Place>, Map<DocumentId, Snippet>> snippets) {
        List<Candidate> page =
                worstFirst.stream().sorted(order).skip(options.offset()).toList();
        Map<DocumentId, Snippet> byId = options.snippets()
                ? snippets.apply(page.stream().map(hit -> hit.place).toList())
                : Map.of();
        Describer describer = view.describer();
        List<Hit> hits = page.stream()
                .<Hit>map(hit -> {
                    Summary document = hit.place.document();
                    return new ResultPage.Found(
                            describer.describe(document),
                            OptionalInt.empty(),
                            sort.equals(Sort.BEST) ? OptionalDouble.of(hit.relevance) : OptionalDouble.empty(),
                            Optional.ofNullable(byId.get(document.documentId())));
                })
                .toList();
        return new ResultPage(total, hits, view.unindexed(), List.of());
    }

    private static final class Candidate {
        final View.Place place;
        final float relevance;
        final @Nullable FieldValue value;

        /** Its date, negated if the oldest come first. */
        final long rank;

        private @Nullable List<String> nameAndId;

        Candidate(View.Place place, float relevance, @Nullable FieldValue value, long rank) {
            this.place = place;
            this.relevance = relevance;
            this.value = value;
            this.rank = rank;
        }

        List<String> nameAndId() {
            if (nameAndId == null) {
                nameAndId = place.table().nameAndId(place.number());
            }
            return nameAndId;
        }
    }
}
