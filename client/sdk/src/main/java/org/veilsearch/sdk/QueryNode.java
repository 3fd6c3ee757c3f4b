package org.veilsearch.sdk;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.veilsearch.sdk.internal.querytree.QueryTree;

/** The only implementation of {@link Query}. */
final class QueryNode extends QueryTree implements Query {
    /** Leaves room for an operator and two negations beside each leaf, and keeps the reader's recursion shallow. */
    private static final int MAX_SIZE = 4 * MAX_LEAVES;

    private static final Pattern VALUE_FIELD = Pattern.compile("(?!(?i:after|before)$)" + FIELD_NAME);

    private QueryNode(Kind kind, String field, String text, Instant from, Instant until, List<QueryTree> parts) {
        super(kind, field, text, from, until, parts);
    }

    static Query ofText(Kind kind, String text) {
        return new QueryNode(kind, "", text, Instant.MIN, Instant.MAX, List.of());
    }

    static Query ofField(String field, String value) {
        if (!VALUE_FIELD.matcher(field).matches()) {
            throw new IllegalArgumentException(
                    "'" + field + "' cannot name a field; use a letter and then letters, digits or underscores");
        }
        return new QueryNode(Kind.FIELD, field.toLowerCase(Locale.ROOT), value, Instant.MIN, Instant.MAX, List.of());
    }

    static Query ofDates(Instant from, Instant until) {
        return new QueryNode(Kind.DATES, "", "", from, until, List.of());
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
