package org.veilsearch.sdk.internal.query;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.veilsearch.sdk.internal.text.Analyser;

/**
 * What reading a query needs to know of a collection.
 *
 * @param findsPeople whether bare words also find senders and recipients
 * @param standsAlone tells the terms that do not, unless they are negated
 * @param knowsFields whether labels are checked against the own fields
 * @param needsAllWords whether parts that stand side by side, with no operator between them, must all hold
 * @param ownFields gives the names of the own fields that live documents have, also through keywords such as {@code
 *     project:x}. It is called at most once for a query, and only for a label that is not built in.
 */
public record QueryContext(
        Analyser analyser,
        boolean findsPeople,
        Predicate<String> standsAlone,
        boolean knowsFields,
        boolean needsAllWords,
        Supplier<Set<String>> ownFields) {
    /** A full-text collection both finds people and knows its fields. */
    public QueryContext(Analyser analyser, boolean fullText, Supplier<Set<String>> ownFields) {
        this(analyser, fullText, term -> false, fullText, true, ownFields);
    }

    /** The context of an inbox, which cannot list its fields and so takes every label for one. */
    public static QueryContext ofInbox(Analyser analyser) {
        return new QueryContext(analyser, false, Set::of);
    }

    /** The same, where the words of senders and recipients can be searched for. A granted word stands only for the term whose key the recipient has. */
    public static QueryContext ofInboxWithPeople(Analyser analyser, Predicate<String> isGranted) {
        return new QueryContext(analyser, true, isGranted, false, true, Set::of);
    }

    /** In a ranked inbox a document need not have every word, unless AND says so. */
    public static QueryContext ofRankedInbox(Analyser analyser) {
        return new QueryContext(analyser, false, term -> false, false, false, Set::of);
    }

    /** What parts mean that stand side by side. */
    Condition sideBySide(List<Condition> parts) {
        return needsAllWords ? Conditions.all(parts) : Conditions.any(parts);
    }
}
