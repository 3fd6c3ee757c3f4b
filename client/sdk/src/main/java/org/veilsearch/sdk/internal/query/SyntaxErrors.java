package org.veilsearch.sdk.internal.query;

import org.veilsearch.sdk.QuerySyntaxException;

/** Makes the exceptions for one query, each with its place, cause and way out. */
record SyntaxErrors(String query) {
    private static final int EXCERPT_CHARS = 24;

    QuerySyntaxException at(int position, String fault, String wayOut) {
        int end = Characters.wholeCharacter(query, Math.min(query.length(), position + EXCERPT_CHARS));
        StringBuilder excerpt = new StringBuilder();
        for (int i = position; i < end; i++) {
            excerpt.append(Characters.isBlank(query.charAt(i)) ? ' ' : query.charAt(i));
        }
        String place = "At character " + (query.codePointCount(0, position) + 1) + " of the query ('" + excerpt
                + (end < query.length() ? "..." : "") + "'): ";
        return new QuerySyntaxException(Characters.encodable(place) + fault + ". " + wayOut, position);
    }
}
