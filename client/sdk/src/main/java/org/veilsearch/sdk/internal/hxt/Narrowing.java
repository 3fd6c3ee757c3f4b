package org.veilsearch.sdk.internal.hxt;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.Conditions;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;

/**
 * Puts a query as the service is asked it. HXT shows the service the outcome of each alternative, so those are left out
 * that can find nothing more.
 *
 * @param hasAddedTerms whether every segment has the terms of {@link ListBuilder#addedTerms}
 */
record Narrowing(List<Dictionary> dictionaries, boolean hasAddedTerms) {
    Condition of(Condition condition) {
        if (condition instanceof Condition.AnyWord) {
            throw new UnsupportedQueryException(
                    "The scheme hxt cannot search free text; join the words with OR, or use a compact collection");
        } else if (condition instanceof Condition.Range) {
            throw new UnsupportedQueryException(
                    "The scheme hxt cannot compare a field's values; join the values with OR, or use a compact collection");
        } else if (condition instanceof Condition.Leaf) {
            return hasAddedTerms && condition instanceof Condition.Exact exact
                    ? new Condition.Term(exact.term())
                    : condition;
        } else if (condition instanceof Condition.Not not) {
            return Conditions.not(of(not.part()));
        } else if (condition instanceof Condition.And) {
            return Conditions.all(condition.parts().stream().map(this::of).toList());
        }
        Set<List<Object>> bare = condition.parts().stream()
                .flatMap(part -> shapeIn(Fields.BARE, part).stream())
                .collect(Collectors.toSet());
        return Conditions.any(condition.parts().stream()
                .filter(part -> bare.isEmpty() || !isNeedless(part, bare))
                .map(this::of)
                .toList());
    }

    /** Whether it asks senders or recipients for what none has, or what a bare alternative beside it finds too. */
    private boolean isNeedless(Condition part, Set<List<Object>> bare) {
        return shapeIn(Fields.FROM, part)
                .or(() -> shapeIn(Fields.TO, part))
                .filter(shape -> (hasAddedTerms && bare.contains(shape))
                        || ((Condition.Leaf) part).terms().stream().anyMatch(this::isAbsent))
                .isPresent();
    }

    private boolean isAbsent(String term) {
        return dictionaries.stream().allMatch(dictionary -> dictionary.count(term) == 0);
    }

    /** What a leaf of this field asks for, whatever its field. */
    private static Optional<List<Object>> shapeIn(String field, Condition part) {
        if (part instanceof Condition.Term term) {
            return wordIn(field, term.term()).map(word -> List.of("word", word));
        } else if (part instanceof Condition.Prefix prefix) {
            return wordIn(field, prefix.start()).map(start -> List.of("prefix", start));
        } else if (part instanceof Condition.Phrase phrase && phrase.field().equals(field)) {
            return Optional.of(List.of(phrase.words()));
        } else if (part instanceof Condition.Near near && near.field().equals(field)) {
            return Optional.of(List.of(near.operands(), near.maxGap()));
        }
        return Optional.empty();
    }

    private static Optional<String> wordIn(String field, String term) {
        String start = Terms.start(field, "");
        return Optional.of(term)
                .filter(each -> field.isEmpty() ? Terms.isBare(each) : each.startsWith(start))
                .map(each -> each.substring(start.length()));
    }
}
