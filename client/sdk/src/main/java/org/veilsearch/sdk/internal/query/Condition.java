package org.veilsearch.sdk.internal.query;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import org.apache.lucene.util.automaton.Operations;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.internal.language.Folding;
import org.veilsearch.sdk.internal.language.Stemmer;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.FieldValue;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;
import org.veilsearch.sdk.internal.text.WordScanner;

/** A parsed query. Its leaves speak of index terms, so each scheme can answer it without analysing anything. */
public sealed interface Condition {
    /** Whether the query is true when its leaves are as the predicate says. */
    boolean holds(Predicate<Leaf> leaves);

    /** The queries directly inside this one. */
    List<Condition> parts();

    /** A query with no query inside it. */
    sealed interface Leaf extends Condition {
        /** Terms of {@code Analyser.terms} that every match has. There may be none. */
        default List<String> terms() {
            return List.of();
        }

        @Override
        default boolean holds(Predicate<Leaf> leaves) {
            return leaves.test(this);
        }

        @Override
        default List<Condition> parts() {
            return List.of();
        }
    }

    /** The document has this index term. */
    record Term(String term) implements Leaf {
        @Override
        public List<String> terms() {
            return List.of(term);
        }
    }

    /** The document has an index term that starts so. */
    record Prefix(String start) implements Leaf {}

    /**
     * The words stand next to each other, which only the plaintext can show.
     *
     * @param field where they stand, or empty for wherever a bare word is looked for
     * @param terms index terms that every match has; at least one
     * @param quoted false for a compound, such as smith-jones, that was typed as one word
     */
    record Phrase(String field, List<String> words, List<String> terms, boolean quoted) implements Leaf {
        public boolean endsInPrefix() {
            return Conditions.prefixOf(words).isPresent();
        }
    }

    /**
     * One passage has an occurrence of each operand, in any order. Two operands must not overlap. Among more, equal ones
     * need distinct occurrences.
     *
     * @param operands two or more lists like {@link Phrase#words}, each of which may end in a prefix
     * @param maxGap the most by which the stretch's positions may outnumber those of the operands together
     * @param terms index terms that every match has; none if all operands are prefixes
     */
    record Near(String field, List<List<String>> operands, int maxGap, List<String> terms) implements Leaf {}

    /** The field has an index term whose word is at most so many edits from this folded word. */
    record Similar(String field, String word, int edits) implements Leaf {
        /** Whether the whole index term is one of those meant. */
        public boolean accepts(String term) {
            String start = Terms.start(field, "");
            return (start.isEmpty() ? Terms.isBare(term) : term.startsWith(start))
                    && EditDistance.isWithin(word, term.substring(start.length()), edits);
        }

        /** A deterministic automaton over code points for the terms that {@link #accepts} accepts. */
        public Automaton automaton() {
            Automaton terms = new LevenshteinAutomata(word, true).toAutomaton(edits, Terms.start(field, ""));
            if (!field.isEmpty()) {
                return terms;
            }
            Automaton ofFields = Operations.concatenate(Automata.makeChar(':'), Automata.makeAnyString());
            return Operations.minus(terms, ofFields, Operations.DEFAULT_DETERMINIZE_WORK_LIMIT);
        }
    }

    /** An own field has this value, character for character. */
    record Exact(String field, String value) implements Leaf {
        /** The term to look for among {@code Analyser.exactTerms}. */
        public String term() {
            return Terms.exact(field, value);
        }

        /** The term among {@code Analyser.terms} that every match has, as do values that differ only in case or accents. */
        public String foldedTerm() {
            return Terms.of(field, Folding.whole(value));
        }

        @Override
        public List<String> terms() {
            return List.of(foldedTerm());
        }
    }

    /** The document has one of the {@link #words} of this free text. */
    record AnyWord(String text) implements Leaf {
        /**
         * A word that finds a document by its stem in the title, name, text or keywords, or by one of its exact terms.
         *
         * @param stem null if the word is matched only exactly
         */
        public record Word(@Nullable BytesRef stem, String folded) {
            /** The exact bare term. */
            public String term() {
                return Terms.of(Fields.BARE, folded);
            }

            /** The exact bare term, and those of senders and recipients. */
            public List<String> exactTerms() {
                return List.of(term(), Terms.of(Fields.FROM, folded), Terms.of(Fields.TO, folded));
            }
        }

        /** The words to look for, with repeats. Stop words count only if there are no others, and an unspaced run gives its bigrams. */
        public List<Word> words(Analyser analyser, Stemmer stemmer) {
            List<Word> words = new ArrayList<>();
            List<Word> stopWords = new ArrayList<>();
            WordScanner scanner = analyser.scan(text);
            while (scanner.next()) {
                if (!Terms.isUnspaced(scanner.word())) {
                    BytesRef stem = stemmer.stem(text, scanner.start(), scanner.end());
                    (stem == null ? stopWords : words).add(new Word(stem, scanner.word()));
                }
            }
            List<String> runs =
                    analyser.words(text).stream().filter(Terms::isUnspaced).toList();
            Terms.toFind(Fields.BARE, runs).forEach(bigram -> words.add(new Word(null, bigram)));
            return words.isEmpty() ? stopWords : words;
        }
    }

    /** The document's date is at or after one instant, and before the other. */
    record Dates(Instant from, Instant until) implements Leaf {
        public boolean contains(Instant date) {
            return !date.isBefore(from) && date.isBefore(until);
        }
    }

    /** An own field has a value of this type between two cuts, either of which may be absent. */
    record Range(
            String field,
            FieldValue.Type type,
            @Nullable Cut from,
            @Nullable Cut until) implements Leaf {
        /** Negative if the value sorts before the range, positive if after it, and otherwise 0. */
        public int locate(FieldValue value) {
            if (value.type() != type) {
                return value.type().compareTo(type);
            }
            return from != null && from.isAbove(value) ? -1 : until != null && !until.isAbove(value) ? 1 : 0;
        }

        boolean isEmpty() {
            return from != null
                    && until != null
                    && (from.value.compareTo(until.value) > 0
                            || (from.value.compareTo(until.value) == 0 && !until.justAbove));
        }

        /** The place just below a value, or just above it. */
        public record Cut(BigDecimal value, boolean justAbove) {
            boolean isAbove(FieldValue other) {
                return value.compareTo(other.magnitude()) > (justAbove ? -1 : 0);
            }
        }
    }

    record And(List<Condition> parts) implements Condition {
        @Override
        public boolean holds(Predicate<Leaf> leaves) {
            return parts.stream().allMatch(part -> part.holds(leaves));
        }
    }

    record Or(List<Condition> parts) implements Condition {
        @Override
        public boolean holds(Predicate<Leaf> leaves) {
            return parts.stream().anyMatch(part -> part.holds(leaves));
        }
    }

    record Not(Condition part) implements Condition {
        @Override
        public boolean holds(Predicate<Leaf> leaves) {
            return !part.holds(leaves);
        }

        @Override
        public List<Condition> parts() {
            return List.of(part);
        }
    }
}
