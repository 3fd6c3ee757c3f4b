package org.veilsearch.sdk.internal.querytree;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;

/** The calls that built a query, as an immutable value. Each kind uses only the accessors that name it. */
public class QueryTree {
    /** The regular expression that a field's name matches. */
    public static final String FIELD_NAME = "[A-Za-z][A-Za-z0-9_]{0,63}";

    /** The most words, phrases and fields in one query. */
    public static final int MAX_LEAVES = 256;

    public enum Kind {
        PARSE,
        WORDS,
        ANY,
        PHRASE,
        PREFIX,
        FIELD,
        NUMBER_RANGE,
        DATE_RANGE,
        DATES,
        NOT,
        AND,
        OR
    }

    private final Kind kind;
    private final String field;
    private final String text;
    private final Instant from;
    private final Instant until;
    private final List<QueryTree> parts;
    private final int size;

    protected QueryTree(Kind kind, String field, String text, Instant from, Instant until, List<QueryTree> parts) {
        this.kind = kind;
        this.field = field;
        this.text = text;
        this.from = from;
        this.until = until;
        this.parts = List.copyOf(parts);
        int nodes = 1;
        for (QueryTree part : parts) {
            nodes += part.size;
        }
        size = nodes;
    }

    /** The tree of a public {@code Query}, whose type this package cannot name. */
    public static QueryTree of(Object query) {
        if (query instanceof QueryTree tree) {
            return tree;
        }
        requireNonNull(query, "The query is null");
        throw new IllegalArgumentException("Make queries with the methods of Query, and do not implement it");
    }

    public final Kind kind() {
        return kind;
    }

    /** The field of a {@code FIELD} or a range, in lower case. */
    public final String field() {
        return field;
    }

    /** The text or value of any kind from {@code PARSE} to {@code FIELD}, as it was given, or a range as the query language has it. */
    public final String text() {
        return text;
    }

    /** The first instant of {@code DATES}. */
    public final Instant from() {
        return from;
    }

    /** The first instant after {@code DATES}. */
    public final Instant until() {
        return until;
    }

    /** The operands of {@code NOT}, {@code AND} and {@code OR}. */
    public final List<QueryTree> parts() {
        return parts;
    }

    /** The number of nodes in the tree, which bounds its depth. */
    public final int size() {
        return size;
    }
}
