package org.veilsearch.sdk.internal.compact;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.Term;
import org.apache.lucene.queries.intervals.IntervalQuery;
import org.apache.lucene.queries.intervals.Intervals;
import org.apache.lucene.queries.intervals.IntervalsSource;
import org.apache.lucene.search.AutomatonQuery;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;
import org.veilsearch.sdk.internal.language.Language;
import org.veilsearch.sdk.internal.language.Stemmer;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.Conditions;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;

/** Puts conditions as Lucene's queries, on the fields of {@link LuceneDocuments}. It is for one thread. */
public record LuceneQueries(Analyser analyser, Language language, Function<Condition.Range, Query> ranges) {
    /** A word of the title scores as any other does, and then this much again as a word of the title alone. */
    private static final float TITLE_WEIGHT = 0.5f;

    /** Almost any word is rare among addresses, so at full weight a mail to gas@example.org would beat every text on gas. */
    private static final float ADDRESS_WEIGHT = 0.25f;

    /** In free text the stem carries a word's score. The exact word finds what has no such stem, and breaks ties. */
    private static final float EXACT_WEIGHT = 0.1f;

    /** Lucene holds a list open for each word that completes a prefix which is near another word. */
    static final int MOST_NEAR_COMPLETIONS = 1000;

    /** The query that also scores by BM25. */
    public Query ranking(Condition condition) {
        List<Query> inTitle = new ArrayList<>();
        for (Condition.Leaf leaf : Conditions.positiveLeaves(condition)) {
            if (leaf instanceof Condition.AnyWord any) {
                Stemmer stemmer = language.newStemmer();
                any.words(analyser, stemmer)
                        .forEach(word -> inTitle.add(
                                word.stem() == null
                                        ? new TermQuery(term(Terms.of(Fields.SUBJECT, word.folded())))
                                        : byStem(word.stem(), stemmer, LuceneDocuments.TITLE_STEMS, Fields.SUBJECT)));
            } else if (leaf instanceof Condition.Prefix prefix && Terms.isBare(prefix.start())) {
                inTitle.add(new PrefixQuery(term(Terms.start(Fields.SUBJECT, prefix.start()))));
            } else {
                leaf.terms().stream()
                        .filter(Terms::isBare)
                        .forEach(word -> inTitle.add(new TermQuery(term(Terms.of(Fields.SUBJECT, word)))));
            }
        }
        return new BooleanQuery.Builder()
                .add(matching(condition), BooleanClause.Occur.MUST)
                .add(new BoostQuery(anyOf(inTitle), TITLE_WEIGHT), BooleanClause.Occur.SHOULD)
                .build();
    }

    public Query matching(Condition condition) {
        if (condition instanceof Condition.Leaf leaf) {
            return leaf.terms().stream().anyMatch(Terms::isOfSenderOrRecipient)
                    ? new BoostQuery(leaf(leaf), ADDRESS_WEIGHT)
                    : leaf(leaf);
        } else if (condition instanceof Condition.Or) {
            return anyOf(condition.parts().stream().map(this::matching).toList());
        }
        List<Condition> parts = condition instanceof Condition.And ? condition.parts() : List.of(condition);
        BooleanQuery.Builder all = new BooleanQuery.Builder();
        for (Condition part : parts) {
            if (part instanceof Condition.Not not) {
                all.add(matching(not.part()), BooleanClause.Occur.MUST_NOT);
            } else {
                all.add(matching(part), BooleanClause.Occur.MUST);
            }
        }
        if (parts.stream().allMatch(Condition.Not.class::isInstance)) {
            all.add(new MatchAllDocsQuery(), BooleanClause.Occur.FILTER);
        }
        return all.build();
    }

    private Query leaf(Condition.Leaf leaf) {
        if (leaf instanceof Condition.Term term) {
            return new TermQuery(term(term.term()));
        } else if (leaf instanceof Condition.Exact exact) {
            return unscored(new TermQuery(term(exact.term())));
        } else if (leaf instanceof Condition.Range range) {
            return unscored(ranges.apply(range));
        } else if (leaf instanceof Condition.Prefix prefix) {
            return new PrefixQuery(term(prefix.start()));
        } else if (leaf instanceof Condition.Similar similar) {
            Term typed = term(Terms.of(similar.field(), similar.word()));
            return anyOf(List.of(new AutomatonQuery(typed, similar.automaton()), new TermQuery(typed)));
        } else if (leaf instanceof Condition.Phrase phrase) {
            List<Term> terms = positions(phrase.field(), phrase.words());
            return phrase.endsInPrefix()
                    ? scoredByWords(new PrefixPhraseQuery(terms), phrase)
                    : new PhraseQuery(
                            terms.get(0).field(),
                            terms.stream().map(Term::bytes).toArray(BytesRef[]::new));
        } else if (leaf instanceof Condition.Near near) {
            return scoredByWords(near(near), near);
        } else if (leaf instanceof Condition.AnyWord any) {
            Stemmer stemmer = language.newStemmer();
            return anyOf(any.words(analyser, stemmer).stream()
                    .map(word -> anyForm(word, stemmer))
                    .toList());
        }
        Condition.Dates dates = (Condition.Dates) leaf;
        return unscored(NumericDocValuesField.newSlowRangeQuery(
                LuceneDocuments.DATE, firstSecondFrom(dates.from()), firstSecondFrom(dates.until()) - 1));
    }

    private static Query anyForm(Condition.AnyWord.Word word, Stemmer stemmer) {
        Query exact = anyOf(word.exactTerms().stream()
                .<Query>map(each -> new TermQuery(term(each)))
                .toList());
        return word.stem() == null
                ? exact
                : anyOf(List.of(
                        byStem(word.stem(), stemmer, LuceneDocuments.STEMS, Fields.BARE),
                        new BoostQuery(exact, EXACT_WEIGHT)));
    }

    /** The stems are a field of Lucene's, and the words one of ours. */
    static Query byStem(BytesRef stem, Stemmer stemmer, String stems, String words) {
        Term term = new Term(stems, stem);
        return stemmer.isOwnStem(stem)
                ? new StemQuery(term, term(Terms.of(words, stem.utf8ToString())))
                : new TermQuery(term);
    }

    private static Query near(Condition.Near near) {
        IntervalsSource[] operands = near.operands().stream()
                .map(words -> {
                    List<Term> terms = positions(near.field(), words);
                    IntervalsSource[] each = terms.stream()
                            .map(term -> Intervals.term(term.bytes()))
                            .toArray(IntervalsSource[]::new);
                    if (Conditions.prefixOf(words).isPresent()) {
                        each[each.length - 1] =
                                Intervals.prefix(terms.get(each.length - 1).bytes(), MOST_NEAR_COMPLETIONS);
                    }
                    return Intervals.phrase(each);
                })
                .toArray(IntervalsSource[]::new);
        // Lucene folds equal operands into one source, which lets them overlap.
        // Extending one by nothing keeps them apart.
        IntervalsSource together = operands.length == 2
                ? Intervals.unorderedNoOverlaps(operands[0], Intervals.extend(operands[1], 0, 0))
                : Intervals.unordered(operands);
        int width = near.maxGap()
                + near.operands().stream()
                        .mapToInt(words -> positions(near.field(), words).size())
                        .sum();
        return new IntervalQuery(
                LuceneDocuments.fieldOf(Terms.start(near.field(), "")), Intervals.maxwidth(width, together));
    }

    /** The term at each position of some words, as {@link WordTokens} writes them. For a last prefix it is the start. */
    private static List<Term> positions(String field, List<String> words) {
        Optional<String> prefix = Conditions.prefixOf(words);
        List<String> terms = new ArrayList<>();
        for (String word : words.subList(0, words.size() - (prefix.isPresent() ? 1 : 0))) {
            if (Terms.isUnspaced(word) && word.codePointCount(0, word.length()) > 1) {
                terms.add(Terms.of(field, Character.toString(word.codePointAt(0))));
            }
            terms.addAll(Terms.toFind(field, List.of(word)));
        }
        prefix.ifPresent(start -> terms.add(Terms.start(field, start)));
        return terms.stream().map(LuceneQueries::term).toList();
    }

    private static Query scoredByWords(Query filter, Condition.Leaf leaf) {
        BooleanQuery.Builder query = new BooleanQuery.Builder().add(filter, BooleanClause.Occur.FILTER);
        leaf.terms().forEach(each -> query.add(new TermQuery(term(each)), BooleanClause.Occur.MUST));
        return query.build();
    }

    private static Query unscored(Query query) {
        return new BoostQuery(new ConstantScoreQuery(query), 0);
    }

    private static Query anyOf(List<Query> queries) {
        BooleanQuery.Builder any = new BooleanQuery.Builder();
        queries.forEach(query -> any.add(query, BooleanClause.Occur.SHOULD));
        return any.build();
    }

    private static long firstSecondFrom(Instant time) {
        return time.getEpochSecond() + (time.getNano() > 0 ? 1 : 0);
    }

    private static Term term(String term) {
        return new Term(LuceneDocuments.fieldOf(term), term);
    }
}
