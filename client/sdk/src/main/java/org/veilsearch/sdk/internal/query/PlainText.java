package org.veilsearch.sdk.internal.query;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Metadata;

/** A decrypted document, which has the last word on any query. Thread-safe, and analysed only as far as it is asked. */
public final class PlainText {
    private final Analyser analyser;
    private final Metadata metadata;
    private final String text;
    private @Nullable Set<String> terms;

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
        if (leaf instanceof Condition.Phrase phrase) {
            return analyser.passages(phrase.field(), metadata, text).stream()
                    .anyMatch(passage -> new WordPattern(phrase.words()).occursIn(analyser.scan(passage)));
        }
        return ((Condition.Dates) leaf).contains(metadata.date());
    }

    /** A line of the text around the most of the query's bare words that are not negated, or else its start. */
    public Snippet snippet(Condition query) {
        return SnippetCutter.cut(text, Match.find(query, analyser.scan(text)));
    }

    private synchronized Set<String> terms() {
        if (terms == null) {
            terms = analyser.terms(metadata, text);
        }
        return terms;
    }
}
