package org.veilsearch.sdk.internal.query;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Combines conditions in normal form: each And and Or has two or more distinct parts, and none of the three operators holds its own kind. */
public final class Conditions {
    private Conditions() {}

    /** The conjunction of one or more conditions. */
    public static Condition all(List<Condition> conditions) {
        List<Condition> parts = flattened(conditions, Condition.And.class);
        return parts.size() == 1 ? parts.get(0) : new Condition.And(parts);
    }

    /** The disjunction of one or more conditions. */
    public static Condition any(List<Condition> conditions) {
        List<Condition> parts = flattened(conditions, Condition.Or.class);
        return parts.size() == 1 ? parts.get(0) : new Condition.Or(parts);
    }

    public static Condition not(Condition condition) {
        return condition instanceof Condition.Not twice ? twice.part() : new Condition.Not(condition);
    }

    /** The distinct leaves that stand under an even number of negations, in order. */
    public static Set<Condition.Leaf> positiveLeaves(Condition condition) {
        Set<Condition.Leaf> leaves = new LinkedHashSet<>();
        collect(condition, true, leaves);
        return leaves;
    }

    /** The start that the last of a phrase's words asks for, if that is a prefix. */
    public static Optional<String> prefixOf(List<String> words) {
        return Optional.of(words.get(words.size() - 1))
                .filter(last -> last.endsWith(WordPattern.ANY_ENDING))
                .map(last -> last.substring(0, last.length() - WordPattern.ANY_ENDING.length()));
    }

    private static void collect(Condition condition, boolean positive, Set<Condition.Leaf> leaves) {
        if (positive && condition instanceof Condition.Leaf leaf) {
            leaves.add(leaf);
        }
        for (Condition part : condition.parts()) {
            collect(part, positive != (condition instanceof Condition.Not), leaves);
        }
    }

    private static List<Condition> flattened(List<Condition> conditions, Class<? extends Condition> operator) {
        Set<Condition> parts = new LinkedHashSet<>();
        for (Condition condition : conditions) {
            parts.addAll(operator.isInstance(condition) ? condition.parts() : List.of(condition));
        }
        return List.copyOf(parts);
    }
}
