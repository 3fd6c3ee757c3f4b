package org.veilsearch.sdk.internal.query;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.veilsearch.sdk.internal.query.ForeignForm.Place;
import org.veilsearch.sdk.internal.query.Token.Kind;
import org.veilsearch.sdk.internal.text.Fields;

/** Looks for other engines' operators among a query's words, where they would silently be read as text. */
final class ForeignSyntax {
    /** The words in lower case that a {@link ForeignForm} matches. No other plain word needs its patterns. */
    private static final Set<String> OPERATOR_WORDS = Set.of("or", "not", "near", "onear", "around", "xor", "adj");

    private final List<Token> tokens;
    private final Reading reading;
    private final SyntaxErrors errors;
    private final boolean hasOperator;

    ForeignSyntax(List<Token> tokens, Reading reading, SyntaxErrors errors) {
        this.tokens = tokens;
        this.reading = reading;
        this.errors = errors;
        hasOperator = tokens.stream()
                .map(Token::kind)
                .anyMatch(kind -> kind == Kind.AND || kind == Kind.OR || kind == Kind.NEAR);
    }

    /** Refuses the token at the index, or gives it a note, if it looks like another engine's syntax. */
    void check(int index, String field) {
        Token token = tokens.get(index);
        String text = token.text();
        if (token.kind() == Kind.QUOTED ? !text.contains("*") : isPlainWord(text) || isWebAddress(text)) {
            return;
        }
        for (ForeignForm form : ForeignForm.ALL) {
            // With transparent bounds, a pattern can look at what stands around its token.
            if (isIn(form.place(), index, field)
                    && form.pattern()
                            .matcher(errors.query())
                            .useTransparentBounds(true)
                            .region(token.textStart(), token.textStart() + text.length())
                            .find()) {
                if (form.refused()) {
                    throw errors.at(
                            token.position(),
                            "this looks like another search engine's way to write "
                                    + form.meaning().name(),
                            form.meaning().ourSpelling() + ". To search for the text itself, put it in quotes");
                }
                reading.note(
                        text,
                        "was searched for as text, and not as " + form.meaning().name(),
                        form.meaning().ourSpelling());
            }
        }
    }

    private boolean isIn(Place place, int index, String field) {
        if (tokens.get(index).kind() == Kind.QUOTED) {
            return place == Place.PHRASE && Fields.holdsWords(field);
        }
        Token before = index == 0 ? tokens.get(tokens.size() - 1) : tokens.get(index - 1);
        return switch (place) {
            case ANYWHERE -> true;
            case WORD -> Fields.holdsWords(field);
            case VALUE -> !Fields.holdsWords(field);
            case UNLABELLED -> before.kind() != Kind.LABEL;
            case BETWEEN ->
                (before.endsOperand() || before.kind() == Kind.NOT)
                        && tokens.get(index + 1).startsOperand();
            case AMONG_OPERATORS -> Fields.holdsWords(field) && hasOperator;
            case OUTSIDE_SENTENCE -> Fields.holdsWords(field) && (tokens.size() <= 3 || hasOperator);
            case PHRASE -> false;
        };
    }

    /** Whether the text is only digits, or only letters that are not all capitals and spell no operator. */
    private static boolean isPlainWord(String text) {
        if (text.chars().allMatch(Character::isDigit)) {
            return true;
        }
        boolean capitals = true;
        for (int i = 0; i < text.length(); i++) {
            if (!Character.isLetter(text.charAt(i))) {
                return false;
            }
            capitals &= Character.isUpperCase(text.charAt(i));
        }
        return !capitals && !OPERATOR_WORDS.contains(text.toLowerCase(Locale.ROOT));
    }

    /** An address on the web can hold any punctuation. Without its scheme, it is known by a dot before its first slash. */
    private static boolean isWebAddress(String text) {
        int slash = text.indexOf('/');
        return text.contains("://")
                || (slash > 2 && text.lastIndexOf('.', slash) > 0 && Character.isLetter(text.charAt(slash - 1)));
    }
}
