package org.veilsearch.sdk.internal.compact;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.language.Stemmer;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.Conditions;
import org.veilsearch.sdk.internal.query.ParsedQuery;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.segment.DocumentTable;
import org.veilsearch.sdk.internal.segment.TopHits;
import org.veilsearch.sdk.internal.segment.View;
import org.veilsearch.sdk.internal.segment.Vocabulary;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;

/** Runs a query over all segments of a {@code compact} collection, with no request to the service. */
record LuceneSearch(LuceneFormat format, View view, List<LuceneSegment> segments) {
    SearchResult run(org.veilsearch.sdk.Query typed, SearchOptions options) throws IOException {
        Analyser analyser = format.access().analyser();
        Vocabulary vocabulary = new Vocabulary(segments);
        ParsedQuery parsed = vocabulary.read(typed, analyser);
        Condition condition = parsed.condition();
        requireFewCompletions(condition);
        FieldColumns columns = new FieldColumns(format.access(), view, segments);
        List<String> notes = new ArrayList<>(parsed.notes());
        Sort asked = options.sort().orElse(parsed.isFreeText() ? Sort.BEST : Sort.NEWEST);
        Optional<List<FieldColumn>> sortedBy = asked.field().flatMap(columns::toSortBy);
        Sort sort = asked.field().isPresent() && sortedBy.isEmpty() ? byDateInstead(asked, notes) : asked;
        TopHits hits = new TopHits(view, options, sort);
        IndexSearcher searcher = new IndexSearcher(
                new MultiReader(segments.stream().map(LuceneSegment::reader).toArray(IndexReader[]::new)));
        // Lucene's own cache is global, and so outside the client's bound.
        searcher.setQueryCache(null);
        LuceneQueries queries = new LuceneQueries(
                analyser, format.language(), range -> new ColumnRangeQuery(range, columns.of(range.field())));
        boolean best = sort.equals(Sort.BEST);
        HitsByField byField = new HitsByField(
                view,
                columns,
                collect(
                        searcher,
                        best ? queries.ranking(condition) : queries.matching(condition),
                        best ? ScoreMode.COMPLETE : ScoreMode.COMPLETE_NO_SCORES,
                        sortedBy.isPresent() ? null : hits));
        sortedBy.ifPresent(column -> byField.sortInto(hits, column, sort.isDescending()));
        Map<String, Map<String, Long>> counts = new LinkedHashMap<>();
        options.countBy()
                .forEach(field -> counts.put(field, byField.countBy(field).orElseGet(() -> {
                    notes.add("No document has the field '" + field + "', so there is nothing to count by it.");
                    return Map.of();
                })));
        return hits.page(places -> snippets(places, condition))
                .withCounts(Collections.unmodifiableMap(counts))
                .withAdvice(
                        List.copyOf(notes),
                        parsed.respelled(word -> parsed.isFreeText()
                                ? betterInFreeText(word, vocabulary, searcher)
                                : vocabulary.betterSpelling(word)));
    }

    /** The order for a field that no document has. */
    private static Sort byDateInstead(Sort asked, List<String> notes) {
        String field = asked.field().orElseThrow();
        if (field.equals(LuceneDocuments.DATE)) {
            return asked.isDescending() ? Sort.NEWEST : Sort.OLDEST;
        }
        notes.add("No document has the field '" + field + "', so the hits come newest first.");
        return Sort.NEWEST;
    }

    /**
     * Returns each segment's matches, and also gives them to the hits if there are any. It rewrites the query itself, since
     * the searcher would refuse over 1,024 terms, by a setting of the whole JVM.
     */
    private List<int[]> collect(IndexSearcher searcher, Query query, ScoreMode mode, @Nullable TopHits hits)
            throws IOException {
        List<int[]> all = new ArrayList<>();
        Query simplest = query;
        for (Query simpler = query.rewrite(searcher); !simpler.equals(simplest); simpler = simpler.rewrite(searcher)) {
            simplest = simpler;
        }
        Weight weight = searcher.createWeight(simplest, mode, 1);
        for (LeafReaderContext leaf : searcher.getIndexReader().leaves()) {
            LuceneSegment segment = segments.get(leaf.ord);
            DocumentTable table = view.table(segment.segment());
            long[] found = new long[FixedBitSet.bits2words(segment.length())];
            BulkScorer matches = weight.bulkScorer(leaf);
            if (matches != null) {
                matches.score(
                        new LeafCollector() {
                            private @Nullable Scorable scorer;

                            @Override
                            public void setScorer(Scorable given) {
                                scorer = mode.needsScores() ? given : null;
                            }

                            @Override
                            public void collect(int number) throws IOException {
                                found[number / Long.SIZE] |= 1L << number;
                                if (hits != null) {
                                    hits.add(
                                            segment.segment(),
                                            table,
                                            number,
                                            scorer == null ? 0 : scorer.score(),
                                            null);
                                }
                            }
                        },
                        segment.liveDocuments(),
                        0,
                        DocIdSetIterator.NO_MORE_DOCS);
            }
            all.add(HitsByField.numbersIn(found));
        }
        return all;
    }

    private Map<DocumentId, Snippet> snippets(List<View.Place> places, Condition condition) {
        Map<DocumentId, Snippet> snippets = new HashMap<>();
        for (View.Place place : places) {
            DocumentTable.Row row = place.table().row(place.number());
            if (!row.textLost()) {
                String text = segments.get(view.indexOf(place.segment())).textOfHit(place.number());
                snippets.put(
                        row.summary().documentId(),
                        PlainText.snippet(text, condition, format.access().analyser(), format.language()));
            }
        }
        return snippets;
    }

    /** A word of free text needs no better spelling if it is a stop word, and what its inflections find counts for it. */
    private Optional<String> betterInFreeText(String word, Vocabulary vocabulary, IndexSearcher searcher) {
        Stemmer stemmer = format.language().newStemmer();
        BytesRef stem = stemmer.stem(word, 0, word.length());
        if (stem == null) {
            return Optional.empty();
        }
        Query inflections = LuceneQueries.byStem(stem, stemmer, LuceneDocuments.STEMS, Fields.BARE);
        return vocabulary.betterSpelling(word, LuceneSegment.reading(() -> searcher.count(inflections)));
    }

    private void requireFewCompletions(Condition condition) {
        condition.parts().forEach(this::requireFewCompletions);
        if (condition instanceof Condition.Near near) {
            near.operands().stream()
                    .flatMap(words -> Conditions.prefixOf(words).stream())
                    .map(prefix -> Terms.start(near.field(), prefix))
                    .forEach(start -> segments.forEach(segment -> requireFewCompletions(start, segment)));
        }
    }

    private static void requireFewCompletions(String start, LuceneSegment segment) {
        int[] words = {0};
        segment.visitFrom(start, (term, count) -> {
            if (term.startsWith(start) && ++words[0] > LuceneQueries.MOST_NEAR_COMPLETIONS) {
                throw new UnsupportedQueryException("Over " + LuceneQueries.MOST_NEAR_COMPLETIONS
                        + " words start with a prefix that must be near another word; make it longer");
            }
            return term.startsWith(start);
        });
    }
}
