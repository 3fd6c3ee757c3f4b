package org.veilsearch.sdk;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import org.veilsearch.sdk.internal.querytree.FieldNames;
import org.veilsearch.sdk.internal.querytree.QueryTree;

/** The only implementation of {@link Query}. */
final class QueryNode extends QueryTree implements Query {
    /** Leaves room for an operator and two negations beside each leaf, and keeps the reader's recursion shallow. */
    private static final int MAX_SIZE = 4 * MAX_LEAVES;

    private QueryNode(Kind kind, String field, String text, Instant from, Instant until, List<QueryTree> parts) {
        super(kind, field, text, from, until, parts);
    }

    static Query ofText(Kind kind, String text) {
        return new QueryNode(
                kind, "", requireNonNull(text, "The text to search for is null"), Instant.MIN, Instant.MAX, List.of());
    }

    static Query ofField(String field, String value) {
        String name = FieldNames.require(field);
        if (name.equals("after") || name.equals("before")) {
            throw new IllegalArgumentException("'" + field + "' cannot name a field; use Query.after or Query.before");
        }
        requireNonNull(value, () -> "The value to search the field '" + field + "' for is null");
        return new QueryNode(Kind.FIELD, name, value, Instant.MIN, Instant.MAX, List.of());
    }

    static Query ofComparison(String field, String operator, Object bound) {
        return ofBounds(field, bound, operator + spelt(field, bound));
    }

    static Query ofRange(String field, Object least, Object greatest) {
        return ofBounds(field, least, spelt(field, least) + ".." + spelt(field, greatest));
    }

    private static Query ofBounds(String field, Object bound, String range) {
        Kind kind = bound instanceof Number ? Kind.NUMBER_RANGE : Kind.DATE_RANGE;
        return new QueryNode(kind, FieldNames.requireOwn(field), range, Instant.MIN, Instant.MAX, List.of());
    }

    private static String spelt(String field, Object bound) {
        requireNonNull(bound, () -> "A bound for the field '" + field + "' is null");
        return (bound instanceof ZonedDateTime zoned ? zoned.toInstant() : bound).toString();
    }

    static Query ofDates(Instant from, Instant until) {
        return new QueryNode(
                Kind.DATES,
                "",
                "",
                requireNonNull(from, "The start is null"),
                requireNonNull(until, "The end is null"),
                List.of());
    }

    static Query ofParts(Kind operator, Query... parts) {
        List<QueryTree> trees = Arrays.stream(parts).map(QueryTree::of).toList();
        QueryNode node = new QueryNode(operator, "", "", Instant.MIN, Instant.MAX, trees);
        if (node.size() > MAX_SIZE) {
            throw new QuerySyntaxException(
                    "The query has more than " + MAX_LEAVES
                            + " words, phrases and fields. Split it into several searches",
                    0);
        }
        return node;
    }
}
