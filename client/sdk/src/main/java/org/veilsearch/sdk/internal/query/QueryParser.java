package org.veilsearch.sdk.internal.query;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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
 * negated = {"NOT" | "-"} [field ":"] (word | quoted | "(" any ")")
 * </pre>
 *
 * A rule gives null where there is only punctuation, which is an error only if something needs that part.
 */
public final class QueryParser {
    public static final int MAX_CHARS = 8192;
    public static final int MAX_DEPTH = 32;
    public static final int MAX_LEAVES = QueryTree.MAX_LEAVES;

    private final List<Token> tokens;
    private final SyntaxErrors errors;
    private final LeafReader leafReader;
    private int next;
    private int depth;
    private int leaves;

    private QueryParser(String query, Analyser analyser) {
        errors = new SyntaxErrors(query);
        if (query.length() > MAX_CHARS) {
            throw errors.at(
                    Characters.wholeCharacter(query, MAX_CHARS),
                    "the query is longer than " + MAX_CHARS + " characters",
                    "Search for a shorter part of it");
        }
        tokens = QueryLexer.tokens(query);
        leafReader = new LeafReader(analyser, errors);
    }

    /**
     * In the result, each And and Or has two or more distinct parts, and no And, Or or Not holds its own kind.
     *
     * @throws QuerySyntaxException if the query is empty, malformed or too large
     */
    public static Condition parse(String query, Analyser analyser) {
        return new QueryParser(query, analyser).whole();
    }

    private Condition whole() {
        if (peek().kind() == Kind.END) {
            throw new QuerySyntaxException("The query is empty. Give at least one word to search for", 0);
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
        Set<Condition> parts = new LinkedHashSet<>(alternatives(operand(first, peek(), "before")));
        while (peek().kind() == Kind.OR) {
            Token or = take();
            parts.addAll(alternatives(operand(all(field), or, "after")));
        }
        return parts.size() == 1 ? parts.iterator().next() : new Condition.Or(List.copyOf(parts));
    }

    private @Nullable Condition all(String field) {
        Set<Condition> parts = new LinkedHashSet<>();
        while (startsOperand() || peek().kind() == Kind.AND) {
            Condition part;
            if (peek().kind() == Kind.AND) {
                Token and = take();
                if (parts.isEmpty()) {
                    throw missingOperand(and, "before");
                }
                part = operand(nextWithWords(field), and, "after");
            } else {
                part = negated(field);
            }
            if (part != null) {
                parts.addAll(part instanceof Condition.And nested ? nested.parts() : List.of(part));
            }
        }
        if (parts.isEmpty()) {
            return null;
        }
        return parts.size() == 1 ? parts.iterator().next() : new Condition.And(List.copyOf(parts));
    }

    private @Nullable Condition nextWithWords(String field) {
        Condition query = null;
        while (query == null && startsOperand()) {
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
        Condition query = peek().kind() == Kind.LABEL ? labelled() : value(field);
        if (not != null) {
            query = operand(query, not, "after");
        }
        if (query == null || !negative) {
            return query;
        }
        return query instanceof Condition.Not twice ? twice.part() : new Condition.Not(query);
    }

    private Condition labelled() {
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
        Condition query = value(label.text());
        if (query == null) {
            throw errors.at(
                    label.position(),
                    "this field has no value to search for",
                    "Put one after the colon, or remove the colon to search for the word itself");
        }
        return query;
    }

    private @Nullable Condition value(String field) {
        return switch (peek().kind()) {
            case OPEN -> group(field);
            case WORD, QUOTED -> leaf(field);
            default -> null;
        };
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

    private @Nullable Condition leaf(String field) {
        Token token = take();
        Condition query = leafReader.read(field, token);
        leaves += query == null ? 0 : alternatives(query).size();
        if (leaves > MAX_LEAVES) {
            throw errors.at(
                    token.position(),
                    "the query has more than " + MAX_LEAVES + " words, phrases and fields",
                    "Split it into several searches");
        }
        return query;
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

    private static List<Condition> alternatives(Condition query) {
        return query instanceof Condition.Or or ? or.parts() : List.of(query);
    }

    private boolean startsOperand() {
        return switch (peek().kind()) {
            case WORD, QUOTED, LABEL, NOT, MINUS, OPEN -> true;
            case AND, OR, CLOSE, END -> false;
        };
    }

    private Token peek() {
        return tokens.get(next);
    }

    private Token take() {
        return tokens.get(next++);
    }
}
