package org.veilsearch.sdk.internal.hxt;

import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.segment.DocumentTable;

/** Works out one branch of a query on one segment, from the answers to its plan's lookups. */
final class Evaluation {
    private final Plan plan;
    private final ListSegment segment;
    private final BitSet candidates;

    /** For each term, the documents known to have it. Among the candidates, that is all of them. */
    private final Map<String, BitSet> having = new HashMap<>();

    Evaluation(Plan plan, ListSegment segment, Function<Lookup, Lookup.Answer> answers) {
        this.plan = plan;
        this.segment = segment;
        Set<String> cover = plan.cover();
        BitSet covered = new BitSet();
        for (Lookup lookup : plan.lookups()) {
            Lookup.Answer answer = answers.apply(lookup);
            note(lookup.term(), answer.matches());
            lookup.required().forEach(term -> note(term, answer.matches()));
            for (int i = 0; i < lookup.optional().size(); i++) {
                note(lookup.optional().get(i), answer.withOptional().get(i));
            }
            if (cover != null && cover.contains(lookup.term())) {
                covered.or(answer.matches());
            }
        }
        // Removed documents go through the lookups like the others, so that the service cannot count them.
        this.candidates = segment.segment().live();
        if (cover != null) {
            candidates.and(covered);
        }
    }

    /** The documents that match whatever their phrases turn out to be. */
    BitSet sure() {
        return evaluate(plan.query(), false);
    }

    /** Those, and the ones that only their text can decide. */
    BitSet possible() {
        return evaluate(plan.query(), true);
    }

    /** The dictionary overrules a filter's rare false match for a term that the segment lacks. */
    private void note(String term, BitSet documents) {
        if (!documents.isEmpty() && segment.dictionary().count(term) > 0) {
            having.computeIfAbsent(term, unused -> new BitSet()).or(documents);
        }
    }

    private BitSet evaluate(Condition query, boolean hopeful) {
        BitSet result = (BitSet) candidates.clone();
        if (query instanceof Condition.Term term) {
            result.and(anyOf(List.of(term.term())));
        } else if (query instanceof Condition.Leaf leaf && plan.completions().containsKey(leaf)) {
            result.and(anyOf(plan.completions().get(leaf)));
        } else if (query instanceof Condition.Dates dates) {
            DocumentTable table = segment.table();
            candidates.stream()
                    .forEach(number -> result.set(number, dates.contains(Instant.ofEpochSecond(table.date(number)))));
        } else if (query instanceof Condition.Leaf leaf) {
            result.and(hopeful ? candidates : new BitSet());
            leaf.terms().forEach(term -> result.and(anyOf(List.of(term))));
        } else if (query instanceof Condition.Not not) {
            result.andNot(evaluate(not.part(), !hopeful));
        } else if (query instanceof Condition.And) {
            query.parts().forEach(part -> result.and(evaluate(part, hopeful)));
        } else {
            result.clear();
            query.parts().forEach(part -> result.or(evaluate(part, hopeful)));
        }
        return result;
    }

    private BitSet anyOf(List<String> terms) {
        BitSet union = new BitSet();
        terms.stream().map(having::get).filter(Objects::nonNull).forEach(union::or);
        return union;
    }
}
