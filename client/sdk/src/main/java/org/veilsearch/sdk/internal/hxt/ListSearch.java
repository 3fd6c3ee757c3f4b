package org.veilsearch.sdk.internal.hxt;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.veilsearch.core.internal.random.Samplers;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.collection.ResultPage;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.ParsedQuery;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.segment.TopHits;
import org.veilsearch.sdk.internal.segment.View;
import org.veilsearch.sdk.internal.segment.Vocabulary;

/** Runs a query over all segments of posting lists. */
record ListSearch(Access access, View view) {
    SearchResult run(Query typed, SearchOptions options) {
        Sort sort = ResultPage.byDate(options, "The scheme hxt");
        List<ListSegment> segments = ListSegment.openAll(access, view);
        Vocabulary vocabulary = new Vocabulary(segments);
        ParsedQuery parsed = vocabulary.read(typed, access.analyser());
        Condition query = parsed.condition();
        List<Dictionary> dictionaries =
                segments.stream().map(ListSegment::dictionary).toList();
        Narrowing narrowing =
                new Narrowing(dictionaries, view.segments().stream().allMatch(ListSegment::hasAddedTerms));
        List<Plan> plans = Plan.of(narrowing.of(query), dictionaries);
        List<Lookup> lookups = Samplers.shuffled(plans.stream()
                .flatMap(plan -> plan.lookups().stream())
                .distinct()
                .toList());
        Map<ObjectId, List<Lookup.Answer>> remote = new RemoteLookups(access, lookups)
                .ask(segments.stream()
                        .filter(each -> ListSegment.isRemote(each.segment()))
                        .toList());
        Map<Lookup, Integer> positions = new HashMap<>();
        lookups.forEach(lookup -> positions.put(lookup, positions.size()));
        TopHits hits = new TopHits(view, options.withSnippets(options.snippetsIn(Scheme.HXT)), sort);
        List<View.Place> undecided = new ArrayList<>();
        for (ListSegment segment : segments) {
            List<Lookup.Answer> answered = remote.get(segment.segment().id());
            Function<Lookup, Lookup.Answer> answers = answered == null
                    ? lookup -> lookup.answer(segment.lists()::of)
                    : lookup -> answered.get(requireNonNull(positions.get(lookup)));
            BitSet sure = new BitSet();
            BitSet possible = new BitSet();
            for (Plan plan : plans) {
                Evaluation evaluation = new Evaluation(plan, segment, answers);
                sure.or(evaluation.sure());
                possible.or(evaluation.possible());
            }
            possible.andNot(sure);
            hits.addAll(segment.segment(), sure);
            possible.stream()
                    .forEach(number -> undecided.add(new View.Place(segment.segment(), segment.table(), number)));
        }
        // All are fetched, whatever the page, so the service cannot tell how many were rejected.
        readTexts(undecided, (place, text) -> {
            if (query.holds(text::has)) {
                hits.add(place.segment(), place.table(), place.number(), 0, null);
            }
        });
        return hits.page(places -> {
                    Map<DocumentId, Snippet> snippets = new HashMap<>();
                    readTexts(
                            places,
                            (place, text) -> snippets.put(place.document().documentId(), text.snippet(query)));
                    return snippets;
                })
                .withAdvice(parsed.notes(), parsed.respelled(vocabulary::betterSpelling));
    }

    /** Damage is an error, unless a reindex has noted it and so counts the document as unindexed. */
    private void readTexts(List<View.Place> places, BiConsumer<View.Place, PlainText> reader) {
        Map<DocumentId, View.Place> byId = new HashMap<>();
        places.forEach(place -> byId.put(place.document().documentId(), place));
        access.reader()
                .fetchPinned(places.stream().map(View.Place::pin).toList(), true)
                .forEachRemaining(fetched -> {
                    View.Place place = requireNonNull(byId.get(fetched.id()));
                    if (fetched.document() != null
                            || !place.table().row(place.number()).textLost()) {
                        reader.accept(place, fetched.require().plainText(access.analyser()));
                    }
                });
    }
}
