package org.veilsearch.sdk.internal.query;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A piece of another engine's syntax. It is refused where prose is unlikely to look the same, and otherwise gets a note.
 *
 * @param pattern is looked for in one token, whose ends ^ and $ match
 */
record ForeignForm(Place place, Meaning meaning, Pattern pattern, boolean refused) {
    /** What a form does elsewhere, and a sentence on how to say that here. */
    record Meaning(String name, String ourSpelling) {}

    /** Where a token must stand to be taken for the form. Only {@code PHRASE} looks inside quotes. */
    enum Place {
        ANYWHERE,
        /** Where words are searched, as against {@code VALUE}. */
        WORD,
        /** In an own field or a date. */
        VALUE,
        PHRASE,
        /** Not directly after a field's label. */
        UNLABELLED,
        /** Between two operands. */
        BETWEEN,
        /** As a word of a query that has AND, OR or nearness, and so is no pasted sentence. */
        AMONG_OPERATORS,
        /** As a word of such a query, or of one with at most two tokens. */
        OUTSIDE_SENTENCE
    }

    private static final Meaning NEARNESS =
            new Meaning("nearness", "Write a w/10 b for words at most ten apart, or \"a b\" for a phrase");
    private static final Meaning NEGATION =
            new Meaning("negation", "Write -word or NOT word, in capitals, to exclude a word");
    private static final Meaning EITHER = new Meaning("OR", "Write a OR b, in capitals, for either word");
    private static final Meaning WILDCARD =
            new Meaning("a wildcard", "Write pipe* for any ending, or word~ for similar spellings");
    private static final Meaning PATTERN =
            new Meaning("a regular expression", "Write pipe* for any ending, or word~ for similar spellings");
    private static final Meaning RANGE = new Meaning(
            "a range or comparison",
            "Write amount:>5000, amount:100..500 or due:2024-01..2024-03 for an own field, with plain numbers or ISO dates, and after:2001-05 before:2001-06 for a document's date");
    private static final Meaning XOR = new Meaning("XOR", "Write (a OR b) -(a b) for exactly one of two words");

    static final List<ForeignForm> ALL = List.of(
            // Nearness: dtSearch, Lexis, Westlaw, KQL, Google, SQLite and PostgreSQL.
            refuse(
                    Place.UNLABELLED,
                    NEARNESS,
                    "^(?i:(?:o?near|adj|pre|within|not|[wnp])/\\d+\\b|(?:w|pre|not)/(?:s|p|sent|para|seg)$|o?near[:=]?\\d+$|adj\\d+$)"),
            refuse(Place.UNLABELLED, NEARNESS, "^(?:(?i:o?near|around)(?=\\()|O?NEAR(?=\\s+\\())"),
            refuse(Place.BETWEEN, NEARNESS, "^(?:O?NEAR|ADJ|/\\d+|[/+][spSP])$"),
            refuse(Place.WORD, NEARNESS, "<(?:-|\\d+)>|(?<=\\))~\\d|(?<=[\"”]\\s)~\\d+$"),
            note(Place.UNLABELLED, NEARNESS, "^(?i:near)$"),
            note(
                    Place.BETWEEN,
                    NEARNESS,
                    "^(?:AROUND|WITHIN|SAME|WITH|SENTENCE|PARAGRAPH|adj|[NW]\\d{1,2}|\\+\\d{1,2}|<<|\\*)$"),
            // Boolean operators.
            refuse(Place.BETWEEN, XOR, "^(?:XOR|EOR)$"),
            note(Place.BETWEEN, XOR, "^xor$"),
            refuse(Place.BETWEEN, NEGATION, "^(?:BUT(?=\\s+NOT\\b)|(?:AND|BUT)[-_]?NOT$|(?<!\\d\\s)%$)"),
            refuse(Place.WORD, NEGATION, "(?:^|&)!+(?=[\\p{L}\\p{N}(\"“])|^&!$"),
            note(Place.BETWEEN, NEGATION, "^(?:!|EXCEPT|MINUS)$"),
            note(Place.UNLABELLED, NEGATION, "^[Nn]ot$"),
            refuse(Place.WORD, EITHER, "[\\p{L}\\p{N}*]\\||\\|[\\p{L}\\p{N}]"),
            refuse(Place.ANYWHERE, EITHER, "(?:^|:)\\{(?=[^{}\\s]*+\\s(?!\\s*TO\\s)[^{}]*+})"),
            note(Place.UNLABELLED, EITHER, "^[Oo]r$"),
            refuse(Place.WORD, new Meaning("AND", "Write a AND b, or just a b"), "&&"),
            refuse(
                    Place.UNLABELLED,
                    new Meaning("a function", "Combine words with AND, OR, NOT and brackets"),
                    "^(?:ALL|ANY|NONE|WORDS|XRANK|ATL(?:EAST)?\\d+|(?:ALL|NO)?CAPS|PLURAL|SINGULAR)(?=\\()"),
            // Wildcards and patterns.
            refuse(Place.WORD, PATTERN, "^/(?=[^/]*[\\[*+?|\\\\^$({])[^/]*+/$"),
            refuse(
                    Place.WORD,
                    WILDCARD,
                    "(?:^|[\\p{LC}\\d])\\?++\\p{LC}(?![^\\s=]*=)|\\d\\?++\\d|[\\p{L}\\p{N}]\\*++[^\\p{L}\\p{N}*]++[\\p{L}\\p{N}]"),
            refuse(Place.WORD, WILDCARD, "\\p{LC}%(?!\\p{XDigit}{2})|(?<!\\d)%(?![0-9A-F]{2})\\p{LC}"),
            refuse(Place.AMONG_OPERATORS, WILDCARD, "^\\p{Ll}+!$"),
            note(Place.WORD, WILDCARD, "\\p{LC}!$|\\p{Ll}{2}[#$]|\\p{L}\\[\\p{L}++]|\\p{L}:\\*$|\\p{L}%(?!\\d)"),
            note(Place.OUTSIDE_SENTENCE, WILDCARD, "\\p{LC}\\?++$"),
            note(Place.VALUE, WILDCARD, "[*?%|^][^*.,;:!?]|^[!~]|%$"),
            note(Place.PHRASE, WILDCARD, "\\*[^\\p{L}\\p{N}*]*+[\\p{L}\\p{N}]"),
            note(Place.ANYWHERE, PATTERN, "^/(?=[^/]{2,}+/(?:[\\s)]|\\z))"),
            refuse(
                    Place.WORD,
                    new Meaning(
                            "a search for related words", "Write word~ for similar spellings, or a OR b for synonyms"),
                    "^~\\p{LC}|[A-Za-z]~++[A-Za-z]|\\p{Ll}&$"),
            refuse(
                    Place.WORD,
                    new Meaning("a boost or an anchor", "Leave the ^ out, since words cannot be weighted or anchored"),
                    "(?<=[\\p{L}*~)\"”]|~\\d)\\^[\\d.]++$|^\\^\\p{L}"),
            // Ranges, comparisons and fields.
            refuse(
                    Place.ANYWHERE,
                    RANGE,
                    "(?:^|:)[\\[{](?=\\s*+\\S++\\s++(?:TO|to)\\s++[^\\s\\]}]++\\s*+[\\]}])|\\d\\.\\.(?:\\p{Sc}?\\d|$)|(?<=:)\\.\\.\\d"),
            refuse(Place.ANYWHERE, RANGE, "(?<=\\w:)(?:>|<(?![^\\s>@]*+[>@]))|^(?:[<>!]=|<>)$"),
            refuse(
                    Place.WORD,
                    RANGE,
                    "^[A-Za-z]\\w*+(?:[<>!]=|<>)|^[A-Za-z]\\w{2,}+[<>](?=[\"\\p{Sc}-]?\\d)(?![^\\s@]*@)"),
            note(Place.ANYWHERE, RANGE, "\\p{L}\\.\\.\\p{L}"),
            note(Place.WORD, RANGE, "^[A-Za-z]\\w*+[<>](?![^\\s>@]*+[>@])"),
            note(Place.BETWEEN, RANGE, "^[<>=]=?(?=\\s*+\\p{Sc}?\\d)"),
            note(
                    Place.WORD,
                    new Meaning(
                            "a field",
                            "Write field:value, with only letters, digits and underscores in the field's name"),
                    "^[A-Za-z]\\w*+=|^(?:_|[A-Za-z]\\w*+[.-])[\\w.-]*+:(?=[^\\s\\d])"));

    private static ForeignForm refuse(Place place, Meaning meaning, String pattern) {
        return new ForeignForm(place, meaning, Pattern.compile(pattern), true);
    }

    private static ForeignForm note(Place place, Meaning meaning, String pattern) {
        return new ForeignForm(place, meaning, Pattern.compile(pattern), false);
    }
}
