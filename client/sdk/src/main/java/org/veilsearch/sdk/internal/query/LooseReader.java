package org.veilsearch.sdk.internal.query;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.internal.query.Token.Kind;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;

/** Reads the forms that match loosely: {@code skiling~}, {@code "price cap"~10} and {@code price w/10 cap}. */
record LooseReader(WordReader reader) {
    static final int MAX_DISTANCE = 255;

    /** Lucene cannot always compile the automaton of a longer word, and none of this length is near a shortened term. */
    static final int MAX_SIMILAR_LETTERS = 50;

    /** The meaning of a token that has a tilde, or null if it has nothing to search for. */
    @Nullable
    Condition tilde(String field, Token token) {
        requireWords(field, token, "~");
        if (token.starred() || token.text().contains("*")) {
            throw fault(
                    token,
                    "* and ~ cannot be combined",
                    "Remove one of them. For a prefix near a word, write pipe* w/10 gas");
        }
        return token.kind() == Kind.QUOTED ? nearWords(field, token) : similar(field, token);
    }

    /** The meaning of {@code left w/10 right}. */
    Condition pair(String field, Token left, Token operator, Token right) {
        requireWords(field, operator, "nearness");
        int distance = distance(operator.text().substring("w/".length()), 1, operator, "price w/10 cap");
        return near(field, List.of(operand(field, left), operand(field, right)), distance - 1);
    }

    private List<String> operand(String field, Token token) {
        List<String> words = reader.words(field, token);
        if (words.isEmpty() || !token.tilde().isEmpty()) {
            throw fault(
                    token,
                    "nearness needs a word, a prefix or a phrase on each side, without ~",
                    "Write it as in price* w/10 \"upper limit\"");
        }
        reader.count(words, token);
        return words;
    }

    private @Nullable Condition nearWords(String field, Token token) {
        int maxGap = distance(token.tilde().substring(1), 0, token, "\"price cap\"~10");
        if (maxGap == 0 || reader.analyser().words(token.text()).size() < 2) {
            return new LeafReader(reader).read(field, token);
        }
        List<String> words = reader.words(field, token);
        reader.count(words, token);
        return near(field, words.stream().map(List::of).toList(), maxGap);
    }

    private Condition near(String field, List<List<String>> operands, int maxGap) {
        List<String> words = operands.stream().flatMap(List::stream).toList();
        return reader.wherever(
                field,
                each -> new Condition.Near(
                        each,
                        operands,
                        maxGap,
                        WordReader.terms(each, words).stream().distinct().toList()));
    }

    private @Nullable Condition similar(String field, Token token) {
        List<String> words = reader.analyser().words(token.text());
        String word = words.get(words.size() - 1);
        if (Terms.isUnspaced(word)) {
            // In these scripts a tilde is everyday punctuation.
            reader.reading()
                    .note(
                            token.text() + token.tilde(),
                            "was searched for without its ~",
                            "Similar spellings are found only in scripts that have spaces between words");
            return new LeafReader(reader).read(field, token);
        }
        int letters = word.codePointCount(0, word.length());
        if (words.size() > 1 || letters > MAX_SIMILAR_LETTERS) {
            throw fault(
                    token,
                    "~ finds similar spellings of one word, of at most " + MAX_SIMILAR_LETTERS + " letters",
                    "Give each word its own, as in smith~ jones~, or put the text in quotes");
        }
        int edits = switch (token.tilde()) {
            case "~" -> letters <= 2 ? 0 : letters <= 5 ? 1 : 2;
            case "~1" -> 1;
            case "~2" -> 2;
            default ->
                throw fault(
                        token,
                        "a similar spelling is 1 or 2 edits away",
                        "Write word~, word~1 or word~2, or put the text in quotes");
        };
        reader.count(words, token);
        return reader.wherever(field, each -> new Condition.Similar(each, word, edits));
    }

    private int distance(String digits, int least, Token token, String example) {
        int distance = digits.matches("[0-9]{1,9}") ? Integer.parseInt(digits) : -1;
        if (distance < least || distance > MAX_DISTANCE) {
            throw fault(
                    token,
                    "nearness needs a number of words from " + least + " to " + MAX_DISTANCE,
                    "Write it as in " + example);
        }
        return distance;
    }

    private void requireWords(String field, Token token, String form) {
        if (!Fields.holdsWords(field)) {
            throw fault(
                    token,
                    form + " works only on bare words and in subject:, name:, from: and to:",
                    "Remove it, or put it inside quotes if it is part of the value");
        }
    }

    private QuerySyntaxException fault(Token token, String fault, String wayOut) {
        return reader.errors().at(token.position(), fault, wayOut);
    }
}
