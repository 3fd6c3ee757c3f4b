package org.veilsearch.ingest;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives back the words that a page's layout has cut or glued. Each method mends the text from a place to its end. */
final class Typesetting {
    private static final Pattern HYPHENATED = Pattern.compile("(?<!\\p{L})(\\p{L}++)[-\u2010\u00AD] ?\n(\\p{Ll}++)");
    private static final Pattern MARKED =
            Pattern.compile("(?<![\\p{L}\\p{N}])(\\p{L}{3,}+)(?<=\\p{Ll})\\d{1,3}+(?![\\p{L}\\p{N}_]|\\.\\d)");

    private static final Pattern LOST_LETTER = Pattern.compile("\\p{L}\uFFFD\\p{L}");

    private Typesetting() {}

    /** The hyphen may be the word's own, as in "well-known", so that spelling is kept too. */
    static void joinHyphenated(int start, Extraction out) {
        String text = out.textBetween(start, out.length());
        if (LOST_LETTER.matcher(text).find()) {
            out.problem("has letters that its fonts do not name, so some words are not searchable");
        }
        out.truncate(start);
        out.append(HYPHENATED.matcher(text).replaceAll(word -> {
            out.alsoSpelled(word.group(1) + "-" + word.group(2));
            return "$1$2";
        }));
    }

    /** The parsers do not say which digits are raised, so a word with a footnote's mark counts with and without it. */
    static void freeMarkedWords(int start, Extraction out) {
        for (Matcher word = MARKED.matcher(out.textBetween(start, out.length())); word.find(); ) {
            out.alsoSpelled(word.group(1));
        }
    }
}
