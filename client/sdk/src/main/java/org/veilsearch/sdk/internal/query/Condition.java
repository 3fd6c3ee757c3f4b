package org.veilsearch.sdk.internal.query;

import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** A parsed query. Its leaves speak of index terms, so each scheme can answer it without analysing anything. */
public sealed interface Condition {
    /** Whether the query is true when its leaves are as the predicate says. */
    boolean holds(Predicate<Leaf> leaves);

    /** The queries directly inside this one. */
    List<Condition> parts();

    /** A query with no query inside it. */
    sealed interface Leaf extends Condition {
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
    record Term(String term) implements Leaf {}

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
            return words.get(words.size() - 1).endsWith(String.valueOf(WordPattern.ANY_ENDING));
        }
    }

    /** The document's date is at or after one instant, and before the other. */
    record Dates(Instant from, Instant until) implements Leaf {
        public boolean contains(Instant date) {
            return !date.isBefore(from) && date.isBefore(until);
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
