package org.veilsearch.sdk.internal.query;

import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.internal.query.Token.Kind;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Mailbox;
import org.veilsearch.sdk.internal.text.Terms;
import org.veilsearch.sdk.internal.text.WordScanner;

/** Gives one word or quoted string its meaning in a field: a leaf, or an Or of two where it can be read two ways. */
record LeafReader(Analyser analyser, SyntaxErrors errors) {
    private static final String SENTENCE_PUNCTUATION = ".,;:!?…。、";
    private static final Pattern DATE = Pattern.compile("(\\d{4})(?:[-/.](\\d{1,2})(?:[-/.](\\d{1,2}))?)?");
    private static final Pattern INNER_STAR = Pattern.compile("\\*[\\p{L}\\p{N}]");

    /** The token's meaning, or null if it has nothing to search for. */
    @Nullable
    Condition read(String field, Token token) {
        return switch (field) {
            case Fields.AFTER -> new Condition.Dates(startOfDate(token), Instant.MAX);
            case Fields.BEFORE -> new Condition.Dates(Instant.MIN, startOfDate(token));
            case Fields.BARE, Fields.SUBJECT, Fields.NAME -> words(field, stem(token), token);
            case Fields.FROM, Fields.TO -> mailbox(field, stem(token), token);
            default -> wholeValue(field, token);
        };
    }

    /** A value less the star that makes it a prefix. */
    private record Stem(String text, boolean starred) {}

    private Stem stem(Token token) {
        Matcher innerStar = INNER_STAR.matcher(token.text());
        if (token.kind() == Kind.WORD && !token.text().contains("://") && innerStar.find()) {
            throw errors.at(
                    token.position() + innerStar.start(),
                    "a * can only end a word",
                    "Give the word's start, as in pipe*, or put the text in quotes");
        }
        String text = stripEnd(token.text(), SENTENCE_PUNCTUATION);
        return text.endsWith("*") ? new Stem(stripEnd(text, "*"), true) : new Stem(token.text(), token.starred());
    }

    private @Nullable Condition words(String field, Stem stem, Token token) {
        List<String> words = new ArrayList<>(analyser.words(stem.text()));
        if (words.isEmpty()) {
            return null;
        }
        int last = words.size() - 1;
        // An unspaced word is found inside longer ones with or without a star.
        boolean open = stem.starred() && !Terms.isUnspaced(words.get(last)) && endsInWord(stem.text());
        if (open && last == 0) {
            return prefix(field, words.get(0), token);
        }
        List<String> terms = Terms.toFind(field, open ? words.subList(0, last) : words);
        if (last == 0 && terms.size() == 1) {
            return new Condition.Term(terms.get(0));
        }
        if (open) {
            words.set(last, words.get(last) + WordPattern.ANY_ENDING);
        }
        return new Condition.Phrase(
                field, List.copyOf(words), terms.stream().distinct().toList(), token.kind() == Kind.QUOTED);
    }

    private @Nullable Condition mailbox(String field, Stem stem, Token token) {
        Mailbox mailbox = analyser.mailbox(stem.text());
        if (!mailbox.address().isEmpty()) {
            boolean anyone =
                    mailbox.localPart().isEmpty() || mailbox.localPart().equals("*");
            String value = anyone ? mailbox.domain() : mailbox.address();
            if (value.isEmpty()) {
                return null;
            }
            boolean open = stem.starred() || mailbox.domain().isEmpty();
            return open ? prefix(field, value, token) : new Condition.Term(Terms.of(field, value));
        }
        Condition byWords = words(field, stem, token);
        String dotted =
                stripEnd(analyser.whole(stem.text()), SENTENCE_PUNCTUATION).replaceFirst("^\\*?\\.", "");
        if (byWords == null || dotted.indexOf('.') < 0 || dotted.indexOf(' ') >= 0) {
            return byWords;
        }
        // Nothing tells the domain example.org from the local part ann.lee.
        Condition byDomain =
                stem.starred() ? prefix(field, dotted, token) : new Condition.Term(Terms.of(field, dotted));
        return new Condition.Or(List.of(byDomain, byWords));
    }

    private @Nullable Condition wholeValue(String field, Token token) {
        String value = analyser.whole(token.text());
        if (token.kind() == Kind.QUOTED) {
            return token.starred() ? prefix(field, value, token) : new Condition.Term(Terms.of(field, value));
        }
        String stripped = stripEnd(value, SENTENCE_PUNCTUATION);
        if (stripped.endsWith("*")) {
            return prefix(field, stripEnd(stripped, "*"), token);
        }
        if (value.isEmpty()) {
            return null;
        }
        Condition asTyped = new Condition.Term(Terms.of(field, value));
        // A last full stop may end the sentence or, as in "Inc.", the value.
        return stripped.isEmpty() || stripped.equals(value)
                ? asTyped
                : new Condition.Or(List.of(new Condition.Term(Terms.of(field, stripped)), asTyped));
    }

    private Condition prefix(String field, String folded, Token token) {
        String start = Terms.start(field, folded);
        if (start.getBytes(StandardCharsets.UTF_8).length > Terms.MAX_PREFIX_BYTES) {
            throw errors.at(
                    token.position(),
                    "this prefix is longer than the " + Terms.MAX_PREFIX_BYTES + " bytes that the index keeps",
                    "Shorten it, or give the whole value without the *");
        }
        return new Condition.Prefix(start);
    }

    private Instant startOfDate(Token token) {
        Matcher date = DATE.matcher(stripEnd(analyser.whole(token.text()), SENTENCE_PUNCTUATION));
        String wayOut = "Write a year, month or day, as in 2001, 2001-05 or 2001-05-31";
        if (!date.matches() || token.starred()) {
            throw errors.at(token.position(), "this is not a date", wayOut);
        }
        try {
            return LocalDate.of(Integer.parseInt(date.group(1)), orFirst(date.group(2)), orFirst(date.group(3)))
                    .atStartOfDay(ZoneOffset.UTC)
                    .toInstant();
        } catch (DateTimeException e) {
            throw errors.at(token.position(), "the calendar has no such date", wayOut);
        }
    }

    private boolean endsInWord(String text) {
        WordScanner scanner = analyser.scan(text);
        int end = -1;
        while (scanner.next()) {
            end = scanner.end();
        }
        return end == text.length();
    }

    private static int orFirst(@Nullable String number) {
        return number == null ? 1 : Integer.parseInt(number);
    }

    private static String stripEnd(String text, String characters) {
        int end = text.length();
        while (end > 0 && characters.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return text.substring(0, end);
    }
}
