package org.veilsearch.sdk.internal.query;

import static org.veilsearch.sdk.internal.query.Characters.MINUSES;
import static org.veilsearch.sdk.internal.query.Characters.QUOTES;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.veilsearch.sdk.internal.query.Token.Kind;
import org.veilsearch.sdk.internal.text.Fields;

/** Cuts a query into tokens. Here it is decided which punctuation is syntax, and which was merely pasted. */
final class QueryLexer {
    private static final Map<String, Kind> OPERATORS =
            Map.of("AND", Kind.AND, "&&", Kind.AND, "OR", Kind.OR, "||", Kind.OR, "NOT", Kind.NOT);

    private final String query;
    private final Reading reading;
    private final SyntaxErrors errors;
    private final List<Token> tokens = new ArrayList<>();
    private int position;
    private boolean wordsAhead = true;

    private QueryLexer(String query, Reading reading) {
        this.query = query;
        this.reading = reading;
        errors = new SyntaxErrors(query);
    }

    /** The query's tokens, of which the last is {@link Kind#END}. */
    static List<Token> tokens(String query, Reading reading) {
        QueryLexer lexer = new QueryLexer(query, reading);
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
            readWord();
        } else if (isOneOf(MINUSES, position) && !endsWord(position + 1) && !isOneOf(MINUSES, position + 1)) {
            add(Kind.MINUS, position + 1);
        } else if (first == '+' && isRequiringPlus()) {
            reading.note("+", "changes nothing, because every word is required", "Write a OR b where either will do");
            position++;
        } else if (!readOperator() && !readBar() && !readNearness() && !readLabel()) {
            readWord();
        }
    }

    private void readQuoted() {
        int open = position;
        int close = nextQuote(open + 1);
        if (close < 0) {
            throw errors.at(open, "this quote is never closed", "Add a quote after the phrase, or remove this one");
        }
        boolean starred = query.startsWith("*", close + 1);
        position = close + (starred ? 2 : 1);
        int end = isOneOf("~", position) ? wordEnd() : position;
        String tilde = Characters.unpunctuated(query.substring(position, end));
        tokens.add(new Token(Kind.QUOTED, query.substring(open + 1, close), open, starred, tilde));
        position = end;
    }

    /** A tilde is syntax at a word's end, and punctuation in an address on the web or after other punctuation. */
    private void readWord() {
        int end = wordEnd();
        String word = query.substring(position, end);
        String bare = Characters.unpunctuated(word);
        int tilde = bare.indexOf('~', Characters.stripEnd(bare, "~0123456789.-").length());
        if (tilde > 0
                && !word.contains("://")
                && !reading.context().analyser().words(word.substring(0, tilde)).isEmpty()) {
            tokens.add(new Token(Kind.WORD, word.substring(0, tilde), position, false, bare.substring(tilde)));
            position = end;
        } else {
            add(Kind.WORD, end);
        }
    }

    /** Lucene's +word, as against a telephone number or Westlaw's +s and +p. */
    private boolean isRequiringPlus() {
        return isOneOf("(" + QUOTES, position + 1)
                || (isLetter(position + 1) && !(isOneOf("spSP", position + 1) && endsWord(position + 2)));
    }

    private boolean readOperator() {
        for (Map.Entry<String, Kind> operator : OPERATORS.entrySet()) {
            int end = position + operator.getKey().length();
            if (query.startsWith(operator.getKey(), position) && endsOperator(end)) {
                add(operator.getValue(), end);
                return true;
            }
        }
        return false;
    }

    /** A lone bar between two operands is OR. Titles have such bars too, so it gets a note. */
    private boolean readBar() {
        if (!isOneOf("|", position) || !endsOperator(position + 1) || tokens.isEmpty() || !last().endsOperand()) {
            return false;
        }
        wordsAhead = wordsAhead
                && reading.context().analyser().scan(query.substring(position)).next();
        if (wordsAhead) {
            reading.note("|", "was read as OR", "Leave it out to search for the words on both sides");
            add(Kind.OR, position + 1);
        }
        return wordsAhead;
    }

    private boolean readNearness() {
        int end = position + 2;
        if (!query.regionMatches(true, position, "w/", 0, 2)) {
            return false;
        }
        while (isOneOf("0123456789", end)) {
            end++;
        }
        if (end == position + 2 || !endsOperator(end)) {
            return false;
        }
        add(Kind.NEAR, end);
        return true;
    }

    /** "Re: budget" is prose, so only a built-in field may have a space after its colon. */
    private boolean readLabel() {
        int end = query.indexOf(':', position) + 1;
        Optional<String> field = end == 0 ? Optional.empty() : Fields.labelledAt(query, position);
        if (field.isEmpty() || (endsWord(end) && !Fields.isBuiltIn(field.get()))) {
            return false;
        }
        Token label = new Token(Kind.LABEL, field.get(), position);
        if (reading.isField(label, startsRange(end), errors)) {
            tokens.add(label);
            position = end;
            if (Fields.isReadAsMailboxes(label.text())) {
                position = PastedMailbox.skipName(query, end, reading);
            }
        } else if (isOneOf("(" + QUOTES, end)) {
            add(Kind.CAPTION, end);
        } else {
            readWord();
        }
        return true;
    }

    private boolean startsRange(int start) {
        int end = start;
        while (!endsWord(end)) {
            end++;
        }
        return !RangeReader.read("", query.substring(start, end)).isEmpty();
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
        return !tokens.isEmpty() && last().kind() == Kind.LABEL && query.charAt(position - 1) == ':';
    }

    private Token last() {
        return tokens.get(tokens.size() - 1);
    }

    private boolean isLetter(int index) {
        return index < query.length() && Character.isLetter(query.codePointAt(index));
    }

    private boolean endsOperator(int index) {
        return endsWord(index) || isOneOf("(" + QUOTES, index);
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
