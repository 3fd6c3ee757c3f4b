package org.veilsearch.sdk.internal.query;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.internal.text.Fields;

/** What all the parts of one query share while it is read: the limit on words, the notes and the collection's fields. */
final class Reading {
    private final QueryContext context;
    private final Map<String, String> notesByTopic = new LinkedHashMap<>();
    private @Nullable Set<String> ownFields;
    private int words;
    private boolean negated;

    Reading(QueryContext context) {
        this.context = context;
    }

    QueryContext context() {
        return context;
    }

    /** Enters a part that may be negated, or leaves it. */
    void flipNegationIf(boolean negative) {
        negated ^= negative;
    }

    boolean isNegated() {
        return negated;
    }

    /** Counts typed words towards the limit. */
    void count(int more, Token token, SyntaxErrors errors) {
        words += more;
        if (words > QueryParser.MAX_LEAVES) {
            throw errors.at(
                    token.position(),
                    "the query has more than " + QueryParser.MAX_LEAVES
                            + " words and fields, counting those in phrases",
                    "Shorten it, or split it into several searches");
        }
    }

    /** Adds a note of two sentences, unless the query already has one that says the same of other text. */
    void note(String typed, String readAs, String wayOut) {
        notesByTopic.computeIfAbsent(
                readAs, unused -> "'" + SyntaxErrors.excerpt(typed, 0) + "' " + readAs + ". " + wayOut + ".");
    }

    List<String> notes() {
        return List.copyOf(notesByTopic.values());
    }

    /** Whether a label names a field. If it does not, it is text and gets a note, or it is a slip and an error. A range is never text. */
    boolean isField(Token label, boolean beforeRange, SyntaxErrors errors) {
        String name = label.text();
        if (Fields.isAlwaysKnown(name)) {
            return true;
        } else if (!context.knowsFields()) {
            // An inbox cannot list its fields, so this may well be one.
            oneSlipFrom(name, Set.of())
                    .ifPresent(meant -> note(
                            name + ":",
                            "was searched for as a field of that name",
                            "Write " + meant + ": if you meant that field"));
            return true;
        }
        if (ownFields == null) {
            ownFields = context.ownFields().get();
        }
        if (ownFields.contains(name)) {
            return true;
        }
        Optional<String> meant = oneSlipFrom(name, ownFields);
        if (meant.isPresent()) {
            throw errors.at(
                    label.position(),
                    "no document has the field '" + name + "'",
                    "Write " + meant.get() + ": if you meant that field, or put the text in quotes to search for it");
        } else if (beforeRange) {
            note(
                    name + ":",
                    "finds nothing, because no document has the field '" + name + "'",
                    "Write after: and before: for a document's own date");
            return true;
        }
        note(
                name + ":",
                "was searched for as text, because no document has the field '" + name + "'",
                "The built-in fields are from:, to:, subject:, name:, after: and before:");
        return false;
    }

    private static Optional<String> oneSlipFrom(String name, Set<String> ownFields) {
        return Stream.concat(Fields.builtInNames().stream(), ownFields.stream().sorted())
                .filter(known -> EditDistance.isWithin(name, known, 1))
                .findFirst();
    }
}
