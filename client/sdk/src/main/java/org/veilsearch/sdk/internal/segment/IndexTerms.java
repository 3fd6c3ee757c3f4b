package org.veilsearch.sdk.internal.segment;

import java.util.Set;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Metadata;

/**
 * The terms under which a segment has a document. Each different term takes memory several times over while a segment
 * is built, so a text that is nearly all different words, such as a table of numbers, is indexed only from its start.
 */
record IndexTerms(Set<String> terms, boolean cut) {
    private static final int MAX_TERMS = 500_000;
    private static final int FIRST_CHARS = 1 << 20;

    static IndexTerms of(Analyser analyser, Metadata metadata, String text) {
        Set<String> terms = analyser.terms(metadata, start(text, FIRST_CHARS));
        for (long chars = FIRST_CHARS; chars < text.length(); chars *= 2) {
            Set<String> more = analyser.terms(metadata, start(text, 2 * chars));
            if (more.size() > MAX_TERMS) {
                return new IndexTerms(terms, true);
            }
            terms = more;
        }
        return new IndexTerms(terms, false);
    }

    Summary describe(Summary document) {
        return cut && document.problem().isEmpty()
                ? document.withProblem("it has over 500,000 different words, so only its start is indexed")
                : document;
    }

    private static String start(String text, long chars) {
        return text.substring(0, (int) Math.min(chars, text.length()));
    }
}
