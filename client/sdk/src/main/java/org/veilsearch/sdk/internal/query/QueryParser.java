package org.veilsearch.sdk.internal.query;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.internal.query.Token.Kind;
import org.veilsearch.sdk.internal.querytree.QueryTree;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;

/**
 * Parses the query language.
 *
 * <pre>
 * any     = all {"OR" all}
 * all     = negated {["AND"] negated}
 * negated = {"NOT" | "-"} [field ":"] (value ["w/10" [field ":"] value] | "(" any ")")
 * value   = (word | quoted) ["~" [number]] | range
 * </pre>
 *
 * A rule gives null where there is only punctuation, which is an error only if something needs that part.
 */
public final class QueryParser {
    public static final int MAX_CHARS = 8192;
    public static final int MAX_DEPTH = 32;
    public static final int MAX_LEAVES = QueryTree.MAX_LEAVES;

    private final WordReader reader;
    private final SyntaxErrors errors;
    private final List<Token> tokens;
    private final ForeignSyntax foreignSyntax;
    private int next;
    private int depth;

    private QueryParser(WordReader reader) {
        this.reader = reader;
        errors = reader.errors();
        String query = errors.query();
        if (query.length() > MAX_CHARS) {
            throw errors.at(
                    Characters.wholeCharacter(query, MAX_CHARS),
                    "the query is longer than " + MAX_CHARS + " characters",
                    "Search for a shorter part of it");
        }
        tokens = QueryLexer.tokens(query, reader.reading());
        foreignSyntax = new ForeignSyntax(tokens, reader.reading(), errors);
    }

    /**
     * Reads a query as an inbox does, and drops its notes. A search goes through {@link QueryReader}.
     *
     * @throws QuerySyntaxException if the query is empty, malformed or too large
     */
    public static Condition parse(String query, Analyser analyser) {
        return parse(WordReader.of(query, new Reading(QueryContext.ofInbox(analyser))));
    }

    /** The meaning of the reader's text, in the normal form of {@link Conditions}. */
    static Condition parse(WordReader reader) {
        return new QueryParser(reader).whole();
    }

    private Condition whole() {
        if (peek().kind() == Kind.END) {
            throw new QuerySyntaxException("The query is empty. Give at least one word to search for", 0);
        }
        if (errors.query().strip().equals("*")) {
            return new Condition.Dates(Instant.MIN, Instant.MAX);
        }
        Condition query = any(Fields.BARE);
        if (peek().kind() == Kind.CLOSE) {
            throw errors.at(peek().position(), "this ')' closes nothing", "Remove it, or add a '(' before it");
        }
        if (query == null) {
            throw errors.at(
                    tokens.get(0).position(),
                    "only letters and digits can be searched for, and there are none",
                    "Give at least one word");
        }
        return query;
    }

    private @Nullable Condition any(String field) {
        Condition first = all(field);
        if (peek().kind() != Kind.OR) {
            return first;
        }
        List<Condition> parts = new ArrayList<>(List.of(operand(first, peek(), "before")));
        while (peek().kind() == Kind.OR) {
            Token or = take();
            parts.add(operand(all(field), or, "after"));
        }
        return Conditions.any(parts);
    }

    private @Nullable Condition all(String field) {
        List<Condition> parts = new ArrayList<>();
        while (peek().startsOperand() || peek().kind() == Kind.AND || peek().kind() == Kind.NEAR) {
            Condition part;
            if (peek().kind() == Kind.AND) {
                Token and = take();
                if (parts.isEmpty()) {
                    throw missingOperand(and, "before");
                }
                Condition before = parts.remove(parts.size() - 1);
                part = Conditions.all(List.of(before, operand(nextWithWords(field), and, "after")));
            } else {
                part = negated(field);
            }
            if (part != null) {
                parts.add(part);
            }
        }
        return parts.isEmpty() ? null : reader.reading().context().sideBySide(parts);
    }

    private @Nullable Condition nextWithWords(String field) {
        Condition query = null;
        while (query == null && peek().startsOperand()) {
            query = negated(field);
        }
        return query;
    }

    private @Nullable Condition negated(String field) {
        boolean negative = false;
        Token not = null;
        while (peek().kind() == Kind.NOT || peek().kind() == Kind.MINUS) {
            Token sign = take();
            not = sign.kind() == Kind.NOT ? sign : not;
            negative = !negative;
        }
        reader.reading().flipNegationIf(negative);
        Condition query = peek().kind() == Kind.LABEL ? labelled(field) : value(field, field);
        reader.reading().flipNegationIf(negative);
        if (not != null) {
            query = operand(query, not, "after");
        }
        return query == null || !negative ? query : Conditions.not(query);
    }

    private Condition labelled(String outerField) {
        Token label = take();
        if (Fields.isBuiltIn(label.text())
                && peek().kind() == Kind.WORD
                && peek().text().startsWith("-")) {
            // Dropping the minus as punctuation would find the opposite of what was meant.
            throw errors.at(
                    peek().position(),
                    "a minus cannot follow the colon",
                    "Put the minus before the field, as in -subject:gas, or put the value in quotes");
        }
        Condition query = value(label.text(), outerField);
        if (query == null) {
            throw errors.at(
                    label.position(),
                    "this field has no value to search for",
                    "Put one after the colon, or remove the colon to search for the word itself");
        }
        return query;
    }

    /** The outer field is that of the surrounding group, which holds again after this value. */
    private @Nullable Condition value(String field, String outerField) {
        return switch (peek().kind()) {
            case OPEN -> group(field);
            case WORD, QUOTED -> leaf(field, outerField);
            case CAPTION -> captioned(field);
            case NEAR -> throw misplacedNearness(peek());
            default -> null;
        };
    }

    private @Nullable Condition captioned(String field) {
        Condition caption = new LeafReader(reader).read(field, takeValue(field));
        Condition rest = value(field, field);
        return caption == null || rest == null
                ? caption
                : reader.reading().context().sideBySide(List.of(caption, rest));
    }

    private @Nullable Condition group(String field) {
        Token open = take();
        if (++depth > MAX_DEPTH) {
            throw errors.at(open.position(), "brackets are nested more than " + MAX_DEPTH + " deep", "Remove some");
        }
        Condition query = any(field);
        if (peek().kind() != Kind.CLOSE) {
            throw errors.at(
                    open.position(), "this '(' is never closed", "Add a ')' after the group, or remove the '('");
        }
        next++;
        depth--;
        return query;
    }

    private @Nullable Condition leaf(String field, String outerField) {
        List<Condition.Range> ranges = Fields.isBuiltIn(field)
                        || field.equals(Fields.BARE)
                        || peek().kind() != Kind.WORD
                        || !peek().tilde().isEmpty()
                ? List.of()
                : RangeReader.read(field, peek().text());
        if (!ranges.isEmpty()) {
            return range(ranges, take());
        }
        Token token = takeValue(field);
        if (peek().kind() != Kind.NEAR) {
            return token.tilde().isEmpty()
                    ? new LeafReader(reader).read(field, token)
                    : new LooseReader(reader).tilde(field, token);
        }
        Token operator = take();
        String otherField = peek().kind() == Kind.LABEL ? take().text() : outerField;
        if (!peek().isValue()) {
            throw misplacedNearness(operator);
        }
        if (!otherField.equals(field)) {
            throw errors.at(
                    operator.position(),
                    "both sides of nearness must be in one field",
                    "Put the field before a group, as in subject:(price w/10 cap)");
        }
        return new LooseReader(reader).pair(field, token, operator, takeValue(field));
    }

    private Condition range(List<Condition.Range> readings, Token token) {
        if (readings.get(0).isEmpty()) {
            throw errors.at(
                    token.position(), "this range ends before it starts", "Put the lower end first, as in 100..500");
        }
        reader.reading().count(1, token, errors);
        return Conditions.any(List.copyOf(readings));
    }

    private QuerySyntaxException misplacedNearness(Token operator) {
        return errors.at(
                operator.position(),
                "nearness joins exactly two words, prefixes or phrases, and no group, negation or chain",
                "Write each pair out, as in (a w/5 c) OR (b w/5 c), or \"a b c\"~5 for several words. To search for the text itself, put it in quotes");
    }

    private Token takeValue(String field) {
        foreignSyntax.check(next, field);
        return take();
    }

    private Condition operand(@Nullable Condition query, Token operator, String side) {
        if (query == null) {
            throw missingOperand(operator, side);
        }
        return query;
    }

    private QuerySyntaxException missingOperand(Token operator, String side) {
        return errors.at(
                operator.position(),
                operator.text() + " needs a word " + side + " it",
                "Add one, or write \"" + operator.text() + "\" in quotes to search for the word itself");
    }

    private Token peek() {
        return tokens.get(next);
    }

    private Token take() {
        return tokens.get(next++);
    }
}
