package org.veilsearch.sdk.internal.query;

import java.util.Set;
import java.util.function.Supplier;
import org.veilsearch.sdk.internal.text.Analyser;

/**
 * What reading a query needs to know of a collection.
 *
 * @param fullText whether bare words also find senders and recipients, and labels are checked against the own fields
 * @param ownFields gives the names of the own fields that live documents have, also through keywords such as {@code
 *     project:x}. It is called at most once for a query, and only for a label that is not built in.
 */
public record QueryContext(Analyser analyser, boolean fullText, Supplier<Set<String>> ownFields) {
    /** The context of an inbox, which cannot list its fields and so takes every label for one. */
    public static QueryContext ofInbox(Analyser analyser) {
        return new QueryContext(analyser, false, Set::of);
    }
}
