package org.veilsearch.sdk.internal.segment;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.veilsearch.core.internal.random.Samplers;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.collection.Page;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.query.Condition;

/** Runs a query over all segments. */
record Searcher(Access access, SegmentStore store, DocumentReader reader) {
    SearchResult search(View view, Condition query, SearchOptions options) {
        List<Plan> plans = Plan.of(
                query,
                view.segments().stream()
                        .map(segment -> view.table(segment).dictionary())
                        .toList());
        List<Lookup> lookups = Samplers.shuffled(plans.stream()
                .flatMap(plan -> plan.lookups().stream())
                .distinct()
                .toList());
        View asked = view.only(segment -> !store.searchesHere(segment, lookups));
        Map<String, List<Lookup.Answer>> remote =
                store.orReindex(() -> new RemoteLookups(access, store.scheme(), asked, lookups).ask());
        Map<Lookup, Integer> positions = new HashMap<>();
        lookups.forEach(lookup -> positions.put(lookup, positions.size()));

        Selection matches = new Selection();
        Map<String, Runnable> undecided = new HashMap<>();
        for (Segment segment : view.segments()) {
            SegmentTable table = view.table(segment);
            List<Lookup.Answer> answered = remote.get(segment.id());
            Function<Lookup, Lookup.Answer> answers = answered == null
                    ? store.answersHere(segment, lookups)
                    : lookup -> answered.get(requireNonNull(positions.get(lookup)));
            BitSet sure = new BitSet();
            BitSet possible = new BitSet();
            for (Plan plan : plans) {
                Evaluation evaluation = new Evaluation(plan, segment, table, answers);
                sure.or(evaluation.sure());
                possible.or(evaluation.possible());
            }
            possible.andNot(sure);
            matches.add(table, sure);
            possible.stream()
                    .forEach(number -> undecided.put(
                            table.document(number).id(), () -> matches.add(table, Lookup.setOf(new int[] {number}))));
        }
        confirm(view, query, undecided);
        return page(
                view,
                matches,
                options,
                ids -> reader.snippets(ids, query, access.analyser(), fetched -> withText(view, fetched)));
    }

    static SearchResult page(
            View view,
            Selection matches,
            SearchOptions options,
            Function<List<String>, Map<String, Snippet>> snippets) {
        long unindexed = view.segments().stream()
                .mapToLong(segment -> view.table(segment).unindexedAmong(segment.live()))
                .sum();
        return new Page(matches.size(), Page.hits(matches.upTo(options), options, snippets), unindexed, List.of());
    }

    /** All are fetched, whatever the page, so the service cannot tell how many were rejected. */
    private void confirm(View view, Condition query, Map<String, Runnable> undecided) {
        reader.fetch(undecided.keySet(), true).forEachRemaining(fetched -> {
            if (withText(view, fetched)
                    .filter(document -> query.holds(document.plainText(access.analyser())::has))
                    .isPresent()) {
                requireNonNull(undecided.get(fetched.id())).run();
            }
        });
    }

    /** Damage is an error, unless a reindex has noted it and so counts the document as unindexed. */
    private static Optional<OpenDocument> withText(View view, DocumentReader.Fetched fetched) {
        boolean noted = fetched.document() == null
                && view.placeOf(fetched.id())
                        .filter(place -> place.document().problem().equals(Reindexer.TEXT_DAMAGED))
                        .isPresent();
        return noted ? Optional.empty() : Optional.of(fetched.require());
    }
}
