package org.veilsearch.sdk.internal.query;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;

/**
 * A {@link Query}. It becomes a condition only once a collection lends it its analyser.
 *
 * @param size the number of its parts and operators, which bounds its depth
 */
public record BuiltQuery(int size, Function<Analyser, Condition> reading) implements Query {
    private static final int MAX_SIZE = 4 * QueryParser.MAX_LEAVES;

    public static Condition read(Query query, Analyser analyser) {
        Condition condition = of(query).reading.apply(analyser);
        if (leaves(condition) > QueryParser.MAX_LEAVES) {
            throw tooLarge();
        }
        return condition;
    }

    public static Query parse(String query) {
        return new BuiltQuery(1, analyser -> QueryParser.parse(query, analyser));
    }

    public static Query words(String text) {
        return leaf(
                text,
                reader -> join(
                        true,
                        Arrays.stream(unstarred(text).split("[\\s\\p{Z}]+"))
                                .flatMap(word -> Stream.ofNullable(
                                        reader.read(Fields.BARE, new Token(Token.Kind.WORD, word, 0))))));
    }

    public static Query prefix(String start) {
        return leaf(
                start,
                reader -> reader.read(
                        Fields.BARE,
                        new Token(Token.Kind.QUOTED, unstarred(start).strip(), 0, true)));
    }

    public static Query field(String field, String value) {
        return leaf(value, reader -> {
            if (Fields.holdsMailboxes(field)
                    && !reader.analyser().mailbox(value).address().isEmpty()) {
                // Typed, ann@ and *@example.org are patterns. Here an address stands only for itself.
                return new Condition.Term(
                        Terms.of(field, reader.analyser().mailbox(value).address()));
            }
            boolean hasWords = field.isEmpty() || Fields.isBuiltIn(field);
            return reader.read(field, new Token(Token.Kind.QUOTED, hasWords ? unstarred(value) : value, 0));
        });
    }

    public static String fieldName(String given) {
        return Fields.labelledAt(given + ":", 0)
                .filter(field -> given.indexOf(':') < 0 && !field.equals(Fields.AFTER) && !field.equals(Fields.BEFORE))
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + given + "' cannot name a field; use a letter and then letters, digits or underscores"));
    }

    public static Query dates(Instant from, Instant until) {
        return new BuiltQuery(1, analyser -> new Condition.Dates(from, until));
    }

    public static Query not(Query query) {
        BuiltQuery part = of(query);
        return new BuiltQuery(grown(part.size), analyser -> {
            Condition condition = part.reading.apply(analyser);
            return condition instanceof Condition.Not twice ? twice.part() : new Condition.Not(condition);
        });
    }

    public static Query join(boolean all, Query first, Query second) {
        List<BuiltQuery> parts = List.of(of(first), of(second));
        return new BuiltQuery(
                grown(parts.get(0).size + parts.get(1).size),
                analyser -> requireNonNull(join(all, parts.stream().map(part -> part.reading.apply(analyser)))));
    }

    /** In the parser's normal form. */
    private static @Nullable Condition join(boolean all, Stream<Condition> conditions) {
        List<Condition> parts = conditions
                .flatMap(part -> (all ? part instanceof Condition.And : part instanceof Condition.Or)
                        ? part.parts().stream()
                        : Stream.of(part))
                .distinct()
                .toList();
        if (parts.size() < 2) {
            return parts.isEmpty() ? null : parts.get(0);
        }
        return all ? new Condition.And(parts) : new Condition.Or(parts);
    }

    private static Query leaf(String text, Function<LeafReader, @Nullable Condition> read) {
        return new BuiltQuery(1, analyser -> {
            if (text.length() > QueryParser.MAX_CHARS) {
                throw tooLarge();
            }
            Condition condition = read.apply(new LeafReader(analyser, new SyntaxErrors(text)));
            if (condition == null) {
                throw new QuerySyntaxException(
                        "A part of the query has no letter or digit. Give at least one word to search for", 0);
            }
            return condition;
        });
    }

    private static String unstarred(String text) {
        return text.replace('*', ' ');
    }

    private static int leaves(Condition condition) {
        return condition instanceof Condition.Leaf
                ? 1
                : condition.parts().stream().mapToInt(BuiltQuery::leaves).sum();
    }

    private static int grown(int size) {
        if (size >= MAX_SIZE) {
            throw tooLarge();
        }
        return size + 1;
    }

    private static QuerySyntaxException tooLarge() {
        return new QuerySyntaxException(
                "The query has more than %s words, phrases and fields, or a text of over %s characters. Split it into several searches"
                        .formatted(QueryParser.MAX_LEAVES, QueryParser.MAX_CHARS),
                0);
    }

    private static BuiltQuery of(Query query) {
        if (query instanceof BuiltQuery built) {
            return built;
        }
        throw new IllegalArgumentException("Make queries with the methods of Query, and do not implement it");
    }
}
