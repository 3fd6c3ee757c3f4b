package org.veilsearch.sdk.internal.ranked;

import java.util.HashSet;
import java.util.Set;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;

/** The words of a ranked query. A document need not have them all, so AND and OR mean the same. */
final class RankedTerms {
    private RankedTerms() {}

    static Set<String> of(Condition query, Analyser analyser) {
        Set<String> terms = new HashSet<>();
        if (query instanceof Condition.And || query instanceof Condition.Or) {
            query.parts().forEach(part -> terms.addAll(of(part, analyser)));
        } else if (query instanceof Condition.Term term
                && (Terms.isBare(term.term()) || Terms.isSendersAddress(term.term()))) {
            terms.add(term.term());
        } else if (query instanceof Condition.Phrase phrase
                && phrase.field().equals(Fields.BARE)
                && !phrase.quoted()
                && !phrase.endsInPrefix()) {
            terms.addAll(phrase.terms());
        } else if (query instanceof Condition.AnyWord any) {
            terms.addAll(Terms.toFind(Fields.BARE, analyser.words(any.text())));
        } else {
            throw new UnsupportedQueryException(
                    "A ranked inbox takes only words, and from: with a whole address; for negations, phrases,"
                            + " prefixes, nearness, similar spellings, dates and other fields, absorb it into a compact collection");
        }
        return terms;
    }
}
