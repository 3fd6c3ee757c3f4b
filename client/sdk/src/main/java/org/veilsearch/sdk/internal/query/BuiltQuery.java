package org.veilsearch.sdk.internal.query;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.internal.querytree.QueryTree;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;

/** Reads a {@link Query} with a collection's analyser. */
public final class BuiltQuery {
    private BuiltQuery() {}

    public static Condition read(Query query, Analyser analyser) {
        Condition condition = read(QueryTree.of(query), analyser);
        if (leaves(condition) > QueryParser.MAX_LEAVES) {
            throw tooLarge();
        }
        return condition;
    }

    private static Condition read(QueryTree tree, Analyser analyser) {
        String text = tree.text();
        return switch (tree.kind()) {
            case PARSE -> QueryParser.parse(text, analyser);
            case WORDS ->
                leaf(
                        text,
                        analyser,
                        reader -> join(
                                true,
                                Arrays.stream(unstarred(text).split("[\\s\\p{Z}]+"))
                                        .flatMap(word -> Stream.ofNullable(
                                                reader.read(Fields.BARE, new Token(Token.Kind.WORD, word, 0))))));
            case PREFIX ->
                leaf(
                        text,
                        analyser,
                        reader -> reader.read(
                                Fields.BARE,
                                new Token(Token.Kind.QUOTED, unstarred(text).strip(), 0, true)));
            case PHRASE, FIELD -> leaf(text, analyser, reader -> field(reader, Fields.named(tree.field()), text));
            case DATES -> new Condition.Dates(tree.from(), tree.until());
            case NOT -> {
                Condition part = read(tree.parts().get(0), analyser);
                yield part instanceof Condition.Not twice ? twice.part() : new Condition.Not(part);
            }
            case AND, OR ->
                requireNonNull(join(
                        tree.kind() == QueryTree.Kind.AND, tree.parts().stream().map(part -> read(part, analyser))));
        };
    }

    private static @Nullable Condition field(LeafReader reader, String field, String value) {
        if (Fields.holdsMailboxes(field)
                && !reader.analyser().mailbox(value).address().isEmpty()) {
            // Typed, ann@ and *@example.org are patterns. Here an address stands only for itself.
            return new Condition.Term(
                    Terms.of(field, reader.analyser().mailbox(value).address()));
        }
        boolean hasWords = field.isEmpty() || Fields.isBuiltIn(field);
        return reader.read(field, new Token(Token.Kind.QUOTED, hasWords ? unstarred(value) : value, 0));
    }

    /** Joins conditions in the parser's normal form. */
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

    private static Condition leaf(String text, Analyser analyser, Function<LeafReader, @Nullable Condition> read) {
        if (text.length() > QueryParser.MAX_CHARS) {
            throw tooLarge();
        }
        Condition condition = read.apply(new LeafReader(analyser, new SyntaxErrors(text)));
        if (condition == null) {
            throw new QuerySyntaxException(
                    "A part of the query has no letter or digit. Give at least one word to search for", 0);
        }
        return condition;
    }

    private static String unstarred(String text) {
        return text.replace('*', ' ');
    }

    private static int leaves(Condition condition) {
        return condition instanceof Condition.Leaf
                ? 1
                : condition.parts().stream().mapToInt(BuiltQuery::leaves).sum();
    }

    private static QuerySyntaxException tooLarge() {
        return new QuerySyntaxException(
                "The query has more than %s words, phrases and fields, or a text of over %s characters. Split it into several searches"
                        .formatted(QueryParser.MAX_LEAVES, QueryParser.MAX_CHARS),
                0);
    }
}
