package org.veilsearch.sdk.internal.query;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.language.Language;
import org.veilsearch.sdk.internal.language.Stemmer;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.FieldValue;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Metadata;

/** A decrypted document, which has the last word on any query. Thread-safe, and analysed only as far as it is asked. */
public final class PlainText {
    private final Analyser analyser;
    private final Metadata metadata;
    private final String text;
    private @Nullable Set<String> terms;

    /** Free text is matched in English. Only {@code compact} has other languages, and its index decides by itself. */
    public PlainText(Analyser analyser, Metadata metadata, String text) {
        this.analyser = analyser;
        this.metadata = metadata;
        this.text = text;
    }

    public boolean has(Condition.Leaf leaf) {
        if (leaf instanceof Condition.Term term) {
            return terms().contains(term.term());
        }
        if (leaf instanceof Condition.Prefix prefix) {
            return terms().stream().anyMatch(term -> term.startsWith(prefix.start()));
        }
        if (leaf instanceof Condition.Similar similar) {
            return terms().stream().anyMatch(similar::accepts);
        }
        if (leaf instanceof Condition.Exact exact) {
            return analyser.exactTerms(metadata).contains(exact.term());
        }
        if (leaf instanceof Condition.Range range) {
            return metadata.fields().getOrDefault(range.field(), List.of()).stream()
                    .anyMatch(value -> range.locate(FieldValue.of(value)) == 0);
        }
        if (leaf instanceof Condition.Phrase phrase) {
            return occursIn(phrase.field(), () -> new WordPattern(phrase.words()));
        }
        if (leaf instanceof Condition.Near near) {
            return occursIn(near.field(), () -> new NearFinder(near));
        }
        if (leaf instanceof Condition.AnyWord any) {
            Stemmer stemmer = Language.ENGLISH.newStemmer();
            List<Condition.AnyWord.Word> words = any.words(analyser, stemmer);
            return occursIn(Fields.BARE, () -> new StemFinder(words, stemmer))
                    || words.stream()
                            .flatMap(word -> word.exactTerms().stream())
                            .anyMatch(terms()::contains);
        }
        return ((Condition.Dates) leaf).contains(metadata.date());
    }

    /** A line of the text around the most of the query's bare words that are not negated, or else its start. */
    public Snippet snippet(Condition query) {
        return snippet(text, query, analyser, Language.ENGLISH);
    }

    public static Snippet snippet(String text, Condition query, Analyser analyser, Language language) {
        return SnippetCutter.cut(text, Highlighter.matches(query, text, analyser, language));
    }

    private boolean occursIn(String field, Supplier<Finder> finders) {
        return analyser.passages(field, metadata, text).stream()
                .anyMatch(passage -> finders.get().occursIn(analyser.scan(passage)));
    }

    private synchronized Set<String> terms() {
        if (terms == null) {
            terms = analyser.terms(metadata, text);
            terms.addAll(analyser.termsOfCopies(metadata));
        }
        return terms;
    }
}
