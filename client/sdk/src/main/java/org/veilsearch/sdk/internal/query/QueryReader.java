package org.veilsearch.sdk.internal.query;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.internal.query.Token.Kind;
import org.veilsearch.sdk.internal.querytree.QueryTree;
import org.veilsearch.sdk.internal.text.FieldValue;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;

/** Reads a {@link Query} for one collection. */
public final class QueryReader {
    private static final Pattern CHUNK = Pattern.compile("[^\\s\\p{Z}*]+");

    private final Reading reading;
    private final List<TypedText> typedTexts = new ArrayList<>();

    private QueryReader(QueryContext context) {
        reading = new Reading(context);
    }

    /**
     * In the result's condition, each And and Or has two or more distinct parts, and no And, Or or Not holds its own kind.
     *
     * @throws QuerySyntaxException if the query is empty, malformed or too large
     */
    public static ParsedQuery read(Query query, QueryContext context) {
        QueryReader reader = new QueryReader(context);
        Condition condition = reader.read(QueryTree.of(query));
        return new ParsedQuery(
                condition, reader.reading.notes(), reader.typedTexts.size() == 1 ? reader.typedTexts.get(0) : null);
    }

    private Condition read(QueryTree tree) {
        String text = tree.text();
        return switch (tree.kind()) {
            case PARSE -> QueryParser.parse(typed(WordReader.of(text, reading)));
            case WORDS -> words(text, typed(literal(text)));
            case ANY -> anyWord(text, typed(literal(text)));
            case PHRASE -> phrase(Fields.BARE, text, false);
            case PREFIX -> phrase(Fields.BARE, text, true);
            case FIELD -> field(Fields.named(tree.field()), text);
            case NUMBER_RANGE -> range(tree, FieldValue.Type.NUMBER, "a finite number");
            case DATE_RANGE ->
                range(tree, FieldValue.Type.DATE, "a month, a day or a time, of a year with four digits");
            case DATES -> counted(new Condition.Dates(tree.from(), tree.until()), text);
            case NOT -> {
                reading.flipNegationIf(true);
                Condition part = read(tree.parts().get(0));
                reading.flipNegationIf(true);
                yield Conditions.not(part);
            }
            case AND -> Conditions.all(readParts(tree));
            case OR -> Conditions.any(readParts(tree));
        };
    }

    /** A loop takes less stack than a stream, and a tree can be a thousand levels deep. */
    private List<Condition> readParts(QueryTree tree) {
        List<Condition> parts = new ArrayList<>();
        for (QueryTree part : tree.parts()) {
            parts.add(read(part));
        }
        return parts;
    }

    private Condition words(String text, WordReader reader) {
        Map<String, Condition> parts = new LinkedHashMap<>();
        for (Matcher word = CHUNK.matcher(text); word.find(); ) {
            Token token = new Token(Kind.WORD, word.group(), word.start());
            if (parts.containsKey(token.text())) {
                // A repeat does not count towards the limit, but a suggestion must replace it too.
                reader.words(Fields.BARE, token);
            } else {
                parts.computeIfAbsent(token.text(), unused -> new LeafReader(reader).read(Fields.BARE, token));
            }
        }
        return required(parts.isEmpty() ? null : reading.context().sideBySide(List.copyOf(parts.values())));
    }

    private Condition anyWord(String text, WordReader reader) {
        Token token = new Token(Kind.WORD, text.replace('*', ' '), 0);
        List<String> words = reader.words(Fields.BARE, token);
        reader.count(words, token);
        return required(words.isEmpty() ? null : new Condition.AnyWord(text));
    }

    private Condition phrase(String field, String text, boolean endsInPrefix) {
        Token token = new Token(Kind.QUOTED, text.replace('*', ' ').strip(), 0, endsInPrefix, "");
        return required(new LeafReader(literal(text)).read(field, token));
    }

    private Condition field(String field, String value) {
        if (!Fields.isBuiltIn(field)) {
            return counted(new Condition.Exact(field, value), value);
        }
        String address = Fields.holdsMailboxes(field)
                ? literal(value).analyser().mailbox(value).address()
                : "";
        // Typed, ann@ and *@example.org are patterns. Here an address stands only for itself.
        return address.isEmpty()
                ? phrase(field, value, false)
                : counted(new Condition.Term(Terms.of(field, address)), value);
    }

    private Condition range(QueryTree tree, FieldValue.Type type, String allowed) {
        return counted(
                RangeReader.read(tree.field(), type, tree.text())
                        .orElseThrow(() -> new QuerySyntaxException(
                                "The field '" + tree.field() + "' cannot be compared with that bound. Give " + allowed,
                                0)),
                tree.text());
    }

    private Condition counted(Condition.Leaf leaf, String text) {
        reading.count(1, new Token(Kind.WORD, text, 0), literal(text).errors());
        return leaf;
    }

    /** A reader for text that is never syntax. */
    private WordReader literal(String text) {
        if (text.length() > QueryParser.MAX_CHARS) {
            throw new QuerySyntaxException(
                    "A part of the query is longer than " + QueryParser.MAX_CHARS
                            + " characters. Search for a shorter part of it",
                    0);
        }
        return WordReader.of(text, reading);
    }

    /** Notes that the reader's text is one that a user may have typed, and so one that a suggestion may respell. */
    private WordReader typed(WordReader reader) {
        typedTexts.add(reader.typed());
        return reader;
    }

    private static Condition required(@Nullable Condition condition) {
        if (condition == null) {
            throw new QuerySyntaxException(
                    "A part of the query has no letter or digit. Give at least one word to search for", 0);
        }
        return condition;
    }
}
