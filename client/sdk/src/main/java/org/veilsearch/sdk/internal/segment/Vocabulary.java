package org.veilsearch.sdk.internal.segment;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.ParsedQuery;
import org.veilsearch.sdk.internal.query.QueryContext;
import org.veilsearch.sdk.internal.query.QueryReader;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;

/**
 * The terms of a collection's live documents, from which come completions, better spellings and the names of its fields.
 * A removed document counts for nothing here, though its segment still has its words.
 */
public record Vocabulary(List<? extends Source> sources) {
    /** A word that finds at most so many documents may be misspelt. */
    private static final int FEW = 2;

    /** A word that does find something gives way only to a spelling that is so many times as common. */
    private static final int COMMONER = 10;

    /** So many words of each segment are weighed for a completion, in alphabetical order. */
    private static final int COMPLETIONS_WEIGHED = 20_000;

    private static final int SHORTEST_RESPELLED = 3;
    private static final int LONGEST_WITH_ONE_SLIP = 5;

    public ParsedQuery read(Query query, Analyser analyser) {
        return QueryReader.read(query, new QueryContext(analyser, true, this::ownFields));
    }

    /** The commonest words that start with this folded one. */
    List<String> complete(String start, int limit) {
        Map<String, Integer> counts = new HashMap<>();
        for (Source source : sources) {
            int[] left = {COMPLETIONS_WEIGHED};
            source.visitFrom(
                    start, (term, count) -> term.startsWith(start) && tally(counts, term, count) && --left[0] > 0);
        }
        return commonestFirst(counts, 1).limit(limit).toList();
    }

    /** The commonest of the nearest spellings, if the folded word finds nothing or very little. */
    public Optional<String> betterSpelling(String word) {
        return betterSpelling(word, 0);
    }

    /** The same for a word of free text, which finds so many documents by its stem. */
    public Optional<String> betterSpelling(String word, int foundByStem) {
        int letters = word.codePointCount(0, word.length());
        if (foundByStem > FEW || letters < SHORTEST_RESPELLED || !Terms.surelyFits(word.length())) {
            return Optional.empty();
        }
        int found = 0;
        for (String field : List.of(Fields.BARE, Fields.FROM, Fields.TO)) {
            for (Source source : sources) {
                found += source.count(Terms.of(field, word));
                if (found > FEW) {
                    return Optional.empty();
                }
            }
        }
        found = Math.max(found, foundByStem);
        Optional<String> nearest = commonestWithin(word, 1, Math.max(1, COMMONER * found));
        return nearest.isEmpty() && found == 0 && letters > LONGEST_WITH_ONE_SLIP
                ? commonestWithin(word, 2, 1)
                : nearest;
    }

    private Optional<String> commonestWithin(String word, int edits, int leastCount) {
        Spellings spellings = new Spellings(new Condition.Similar(Fields.BARE, word, edits));
        Map<String, Integer> counts = new HashMap<>();
        sources.forEach(source -> source.visitSimilar(spellings, (term, count) -> tally(counts, term, count)));
        return commonestFirst(counts, leastCount).findFirst();
    }

    private Set<String> ownFields() {
        Set<String> fields = new TreeSet<>();
        for (Source source : sources) {
            // Each visit stops at a field's first live term, and the next starts after that field.
            for (Deque<String> starts = new ArrayDeque<>(List.of(":a")); !starts.isEmpty(); ) {
                source.visitFrom(starts.remove(), (term, count) -> {
                    int end = term.indexOf(':', 1);
                    if (Terms.isBare(term) || end < 0) {
                        return false;
                    } else if (count.getAsInt() > 0) {
                        fields.add(term.substring(1, end));
                        starts.add(term.substring(0, end) + (char) (':' + 1));
                    }
                    return starts.isEmpty();
                });
            }
        }
        fields.removeIf(Fields::isBuiltIn);
        return fields;
    }

    private static boolean tally(Map<String, Integer> counts, String term, IntSupplier count) {
        counts.merge(term, count.getAsInt(), Integer::sum);
        return true;
    }

    private static Stream<String> commonestFirst(Map<String, Integer> counts, int leastCount) {
        return counts.entrySet().stream()
                .filter(word -> word.getValue() >= leastCount)
                .sorted(Map.Entry.<String, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey);
    }

    /** One segment's terms. */
    public interface Source {
        /** How many live documents have the term. */
        int count(String term);

        /** Visits, in order, the terms from this one on: at least the bare ones if it is bare, and otherwise the others. */
        void visitFrom(String lowest, Visitor visitor);

        void visitSimilar(Spellings spellings, Visitor visitor);
    }

    /** Hears of terms for as long as it returns true. */
    public interface Visitor {
        /** The count is that of the live documents that have the term. It takes work, and holds only during the call. */
        boolean visit(String term, IntSupplier count);
    }

    /** The bare words within some edits of one, with their automaton compiled once for all segments. */
    public record Spellings(Condition.Similar similar, CompiledAutomaton automaton) {
        Spellings(Condition.Similar similar) {
            this(
                    similar,
                    new CompiledAutomaton(
                            new LevenshteinAutomata(similar.word(), true).toAutomaton(similar.edits()), true, false));
        }
    }
}
