package org.veilsearch.sdk.internal.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.veilsearch.sdk.internal.query.Token.Kind;
import org.veilsearch.sdk.internal.text.Fields;

/** Cuts a query into tokens. Here it is decided which punctuation is syntax, and which was merely pasted. */
final class QueryLexer {
    /** Languages disagree on which quote opens and which closes, so any closes any. */
    private static final String QUOTES = "\"“”„‟«»＂";

    /** Word processors turn a hyphen before a word into an en dash. */
    private static final String MINUSES = "-−–";

    private final String query;
    private final SyntaxErrors errors;
    private final List<Token> tokens = new ArrayList<>();
    private int position;

    private QueryLexer(String query) {
        this.query = query;
        errors = new SyntaxErrors(query);
    }

    /** The query's tokens, of which the last is {@link Kind#END}. */
    static List<Token> tokens(String query) {
        QueryLexer lexer = new QueryLexer(query);
        while (lexer.position < query.length()) {
            lexer.readToken();
        }
        lexer.tokens.add(new Token(Kind.END, "", query.length()));
        return lexer.tokens;
    }

    private void readToken() {
        char first = query.charAt(position);
        if (Characters.isBlank(first)) {
            position++;
        } else if (first == '(' || first == ')') {
            add(first == '(' ? Kind.OPEN : Kind.CLOSE, position + 1);
        } else if (isOneOf(QUOTES, position)) {
            readQuoted();
        } else if (followsLabel()) {
            // A value is never syntax: state:OR, offset:-5, time:10:30.
            add(Kind.WORD, wordEnd());
        } else if (isOneOf(MINUSES, position) && !endsWord(position + 1) && !isOneOf(MINUSES, position + 1)) {
            add(Kind.MINUS, position + 1);
        } else if (!readOperator() && !readLabel()) {
            add(Kind.WORD, wordEnd());
        }
    }

    private void readQuoted() {
        int close = nextQuote(position + 1);
        if (close < 0) {
            throw errors.at(position, "this quote is never closed", "Add a quote after the phrase, or remove this one");
        }
        boolean starred = query.startsWith("*", close + 1);
        tokens.add(new Token(Kind.QUOTED, query.substring(position + 1, close), position, starred));
        position = close + (starred ? 2 : 1);
    }

    private boolean readOperator() {
        for (Kind operator : List.of(Kind.AND, Kind.OR, Kind.NOT)) {
            int end = position + operator.name().length();
            if (query.startsWith(operator.name(), position) && (endsWord(end) || isOneOf("(" + QUOTES, end))) {
                add(operator, end);
                return true;
            }
        }
        return false;
    }

    /** "Re: budget" is prose, so only a built-in field may have a space after its colon. */
    private boolean readLabel() {
        Optional<String> field = Fields.labelledAt(query, position);
        int end = query.indexOf(':', position) + 1;
        if (field.isEmpty() || (endsWord(end) && !Fields.isBuiltIn(field.get()))) {
            return false;
        }
        tokens.add(new Token(Kind.LABEL, field.get(), position));
        position = end;
        return true;
    }

    /** Brackets that open and close inside a word belong to it, as in 401(k). So does an inch mark. */
    private int wordEnd() {
        int end = position + 1;
        while (!endsWord(end)) {
            if (query.charAt(end) == '(') {
                int close = closingBracketInWord(end);
                if (close < 0) {
                    break;
                }
                end = close;
            } else if (isOneOf(QUOTES, end) && !endsWord(end + 1) && nextQuote(end + 1) >= 0) {
                break;
            }
            end++;
        }
        return end;
    }

    private int closingBracketInWord(int open) {
        int depth = 0;
        for (int i = open; i < query.length() && !Characters.isBlank(query.charAt(i)); i++) {
            if (query.charAt(i) == '(') {
                depth++;
            } else if (query.charAt(i) == ')' && --depth == 0) {
                return i;
            }
        }
        return -1;
    }

    private int nextQuote(int from) {
        for (int i = from; i < query.length(); i++) {
            if (isOneOf(QUOTES, i)) {
                return i;
            }
        }
        return -1;
    }

    private boolean followsLabel() {
        return !tokens.isEmpty()
                && tokens.get(tokens.size() - 1).kind() == Kind.LABEL
                && query.charAt(position - 1) == ':';
    }

    private boolean endsWord(int index) {
        return index >= query.length() || Characters.isBlank(query.charAt(index)) || query.charAt(index) == ')';
    }

    private boolean isOneOf(String characters, int index) {
        return index < query.length() && characters.indexOf(query.charAt(index)) >= 0;
    }

    private void add(Kind kind, int end) {
        tokens.add(new Token(kind, query.substring(position, end), position));
        position = end;
    }
}
