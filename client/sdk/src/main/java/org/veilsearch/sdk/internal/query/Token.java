package org.veilsearch.sdk.internal.query;

/**
 * A piece of a query.
 *
 * @param text what was typed, less any quotes; for a label, its field
 * @param position where it starts in the query
 * @param starred whether a star follows the closing quote
 */
record Token(Kind kind, String text, int position, boolean starred) {
    Token(Kind kind, String text, int position) {
        this(kind, text, position, false);
    }

    enum Kind {
        WORD,
        QUOTED,
        LABEL,
        AND,
        OR,
        NOT,
        MINUS,
        OPEN,
        CLOSE,
        END
    }
}
