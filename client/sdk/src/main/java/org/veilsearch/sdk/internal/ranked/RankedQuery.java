package org.veilsearch.sdk.internal.ranked;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;

/** The words of a ranked query. A document need not have them all, but for those that AND joins. */
record RankedQuery(Condition query, Analyser analyser) {
    RankedQuery {
        termsOf(query, analyser, true);
    }

    /**
     * The terms to ask for. Free text gives only its rarest, as many as there is room for.
     *
     * @param frequency how many documents have a term
     */
    Set<String> terms(int most, ToIntFunction<String> frequency) {
        Set<String> terms = termsOf(query, analyser, false);
        if (terms.size() > most) {
            throw new UnsupportedQueryException(
                    "This ranked inbox takes up to %s words in a query, and this one has %s; leave some out"
                            .formatted(most, terms.size()));
        }
        termsOf(query, analyser, true).stream()
                .filter(term -> !terms.contains(term))
                // A word that no document has is not the rarest, but of no use.
                .sorted(Comparator.comparingInt(
                        term -> frequency.applyAsInt(term) == 0 ? Integer.MAX_VALUE : frequency.applyAsInt(term)))
                .limit(most - terms.size())
                .toList()
                .forEach(terms::add);
        return terms;
    }

    /** Whether a document with these keywords is a hit. */
    boolean holds(Set<String> keywords) {
        return holds(query, keywords, false);
    }

    /** A compound such as smith-jones stands for its words, and for all of them where AND requires it. */
    private boolean holds(Condition part, Set<String> keywords, boolean required) {
        if (part instanceof Condition.And) {
            return part.parts().stream().allMatch(each -> holds(each, keywords, true));
        } else if (part instanceof Condition.Or) {
            return part.parts().stream().anyMatch(each -> holds(each, keywords, required));
        }
        Set<String> terms = termsOf(part, analyser, true);
        return (required && part instanceof Condition.Phrase)
                ? keywords.containsAll(terms)
                : !Collections.disjoint(keywords, terms);
    }

    private static Set<String> termsOf(Condition query, Analyser analyser, boolean withFreeText) {
        Set<String> terms = new TreeSet<>();
        if (query instanceof Condition.And || query instanceof Condition.Or) {
            query.parts().forEach(part -> terms.addAll(termsOf(part, analyser, withFreeText)));
        } else if (query instanceof Condition.Term term
                && (Terms.isBare(term.term()) || Terms.isSendersAddress(term.term()))) {
            terms.add(term.term());
        } else if (query instanceof Condition.Phrase phrase
                && phrase.field().equals(Fields.BARE)
                && !phrase.quoted()
                && !phrase.endsInPrefix()) {
            terms.addAll(phrase.terms());
        } else if (query instanceof Condition.AnyWord any) {
            terms.addAll(withFreeText ? Terms.toFind(Fields.BARE, analyser.words(any.text())) : List.of());
        } else {
            throw new UnsupportedQueryException(
                    "A ranked inbox takes only words, and from: with a whole address; for negations, phrases,"
                            + " prefixes, nearness, similar spellings, dates and other fields, absorb it into a compact collection");
        }
        return terms;
    }
}
