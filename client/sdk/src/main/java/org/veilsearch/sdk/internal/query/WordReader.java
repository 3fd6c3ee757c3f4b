package org.veilsearch.sdk.internal.query;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.veilsearch.sdk.internal.query.Token.Kind;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;
import org.veilsearch.sdk.internal.text.WordScanner;

/** Reads the words of one text's tokens, counts them, and makes their terms, prefixes and phrases. */
record WordReader(Reading reading, SyntaxErrors errors, TypedText typed) {
    private static final Pattern INNER_STAR = Pattern.compile("\\*[\\p{L}\\p{N}]");

    /** A value less the star that makes it a prefix. */
    record Unstarred(String text, boolean starred) {}

    static WordReader of(String text, Reading reading) {
        return new WordReader(
                reading,
                new SyntaxErrors(text),
                new TypedText(text, reading.context().analyser()));
    }

    Analyser analyser() {
        return reading.context().analyser();
    }

    Unstarred unstarred(Token token) {
        if (token.text().indexOf('*') < 0) {
            return new Unstarred(token.text(), token.starred());
        }
        Matcher innerStar = INNER_STAR.matcher(token.text());
        if (token.kind() == Kind.WORD && !token.text().contains("://") && innerStar.find()) {
            throw errors.at(
                    token.position() + innerStar.start(),
                    "a * can only end a word",
                    "Give the word's start, as in pipe*, or put the text in quotes");
        }
        String text = Characters.unpunctuated(token.text());
        return text.endsWith("*")
                ? new Unstarred(Characters.stripEnd(text, "*"), true)
                : new Unstarred(token.text(), token.starred());
    }

    /** The token's folded words, as {@link Condition.Phrase#words} has them. A suggestion may replace the bare, positive ones. */
    List<String> words(String field, Token token) {
        Unstarred value = unstarred(token);
        List<String> words = new ArrayList<>(analyser().words(value.text()));
        int last = words.size() - 1;
        // An unspaced word is found inside longer ones with or without a star.
        boolean open = value.starred() && last >= 0 && !Terms.isUnspaced(words.get(last)) && endsInWord(value.text());
        if (open) {
            requireShort(Terms.start(field, words.get(last)), token);
            words.set(last, words.get(last) + WordPattern.ANY_ENDING);
        }
        if (field.equals(Fields.BARE) && !reading.isNegated()) {
            typed.offer(token, open);
        }
        return List.copyOf(words);
    }

    /** Counts words towards the query's limit. An unspaced run counts as its bigrams, since it costs as much. */
    void count(List<String> words, Token token) {
        reading.count(Terms.toFind(Fields.BARE, words).size(), token, errors);
    }

    void requireShort(String prefix, Token token) {
        if (prefix.getBytes(StandardCharsets.UTF_8).length > Terms.MAX_PREFIX_BYTES) {
            throw errors.at(
                    token.position(),
                    "this prefix is longer than the " + Terms.MAX_PREFIX_BYTES + " bytes that the index keeps",
                    "Shorten it, or give the whole value without the *");
        }
    }

    /** The condition for a field. In a full-text collection, a bare one also looks at senders and recipients. */
    Condition wherever(String field, Function<String, Condition> inField) {
        Condition own = inField.apply(field);
        boolean alone = own instanceof Condition.Term term
                && !reading.isNegated()
                && reading.context().standsAlone().test(term.term());
        return field.equals(Fields.BARE) && reading.context().findsPeople() && !alone
                ? Conditions.any(List.of(own, inField.apply(Fields.FROM), inField.apply(Fields.TO)))
                : own;
    }

    /** The leaf that finds one or more words next to each other. */
    static Condition.Leaf adjacent(String field, List<String> words, boolean quoted) {
        List<String> terms = terms(field, words);
        if (terms.isEmpty()) {
            return new Condition.Prefix(Terms.start(field, Characters.stripEnd(words.get(0), WordPattern.ANY_ENDING)));
        }
        return words.size() == 1 && terms.size() == 1
                ? new Condition.Term(terms.get(0))
                : new Condition.Phrase(field, words, terms.stream().distinct().toList(), quoted);
    }

    /** The index terms of those words that are not prefixes, with repeats. */
    static List<String> terms(String field, List<String> words) {
        List<String> whole = new ArrayList<>(words);
        whole.removeIf(word -> word.endsWith(WordPattern.ANY_ENDING));
        return Terms.toFind(field, whole);
    }

    private boolean endsInWord(String text) {
        WordScanner scanner = analyser().scan(text);
        int end = -1;
        while (scanner.next()) {
            end = scanner.end();
        }
        return end == text.length();
    }
}
