package org.veilsearch.sdk.internal.query;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A query as one collection has read it. Immutable. */
public final class ParsedQuery {
    private final Condition condition;
    private final List<String> notes;
    private final @Nullable TypedText typed;

    ParsedQuery(Condition condition, List<String> notes, @Nullable TypedText typed) {
        this.condition = condition;
        this.notes = notes;
        this.typed = typed;
    }

    public Condition condition() {
        return condition;
    }

    /** Whole sentences for the user, on parts that may have been meant otherwise than they were read. */
    public List<String> notes() {
        return notes;
    }

    /** Whether the query has free text that is not negated. */
    public boolean isFreeText() {
        return Conditions.positiveLeaves(condition).stream().anyMatch(Condition.AnyWord.class::isInstance);
    }

    /**
     * What the user typed, with better spellings in place of some words. It is empty if no word is replaced, or unless
     * exactly one part of the query is from {@code Query.parse}, {@code words} or {@code any}.
     *
     * @param better is offered each folded bare word that is not negated, except prefixes, {@code ~} words, numbers,
     *     top-level domains and unspaced scripts
     */
    public Optional<String> respelled(Function<String, Optional<String>> better) {
        return typed == null ? Optional.empty() : typed.respelled(better);
    }
}
