package org.veilsearch.sdk.internal.query;

import org.veilsearch.sdk.QuerySyntaxException;

/** Makes the exceptions for one query, each with its place, cause and way out. */
record SyntaxErrors(String query) {
    private static final int EXCERPT_CHARS = 24;

    QuerySyntaxException at(int position, String fault, String wayOut) {
        return new QuerySyntaxException(
                "At character " + (query.codePointCount(0, position) + 1) + " of the query ('"
                        + excerpt(query, position) + "'): " + fault + ". " + wayOut,
                position);
    }

    /** A few characters of typed text from a position on, made safe to show on one line. */
    static String excerpt(String text, int position) {
        int end = Characters.wholeCharacter(text, Math.min(text.length(), position + EXCERPT_CHARS));
        StringBuilder excerpt = new StringBuilder();
        for (int i = position; i < end; i++) {
            excerpt.append(Characters.isBlank(text.charAt(i)) ? ' ' : text.charAt(i));
        }
        return Characters.encodable(excerpt + (end < text.length() ? "..." : ""));
    }
}
