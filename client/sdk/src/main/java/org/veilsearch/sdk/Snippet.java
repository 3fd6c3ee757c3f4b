package org.veilsearch.sdk;

import java.util.List;

/**
 * One line of a document's text, around its best match.
 *
 * @param text plain text, which must be escaped before it goes into HTML
 * @param highlights the matches in {@code text}, in order and not overlapping
 */
public record Snippet(String text, List<Span> highlights) {
    /** Copies the list. */
    public Snippet {
        highlights = List.copyOf(highlights);
    }

    /** A part of the text, as {@link String#substring(int, int)} takes it. */
    public record Span(int start, int end) {}
}
