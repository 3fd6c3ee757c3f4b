package org.veilsearch.sdk.internal.query;

/**
 * A piece of a query.
 *
 * @param text what was typed, less any quotes and tilde; for a label, its field
 * @param position where it starts in the query
 * @param starred whether a star follows the closing quote
 * @param tilde the {@code ~} that ends a word or follows a quote, with any number after it; or empty
 */
record Token(Kind kind, String text, int position, boolean starred, String tilde) {
    Token(Kind kind, String text, int position) {
        this(kind, text, position, false, "");
    }

    /** Where the text starts in the query. */
    int textStart() {
        return kind == Kind.QUOTED ? position + 1 : position;
    }

    boolean isValue() {
        return kind == Kind.WORD || kind == Kind.QUOTED;
    }

    boolean startsOperand() {
        return switch (kind) {
            case WORD, QUOTED, LABEL, CAPTION, NOT, MINUS, OPEN -> true;
            case AND, OR, NEAR, CLOSE, END -> false;
        };
    }

    boolean endsOperand() {
        return isValue() || kind == Kind.CLOSE;
    }

    enum Kind {
        WORD,
        QUOTED,
        LABEL,
        /** A label that names no field, before a quote or a bracket. It is a word that belongs with what follows. */
        CAPTION,
        AND,
        OR,
        NOT,
        MINUS,
        /** The operator {@code w/10}. */
        NEAR,
        OPEN,
        CLOSE,
        END
    }
}
