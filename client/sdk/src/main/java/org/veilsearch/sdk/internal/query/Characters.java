package org.veilsearch.sdk.internal.query;

/** Tests on raw characters that queries, error messages and snippets share. */
final class Characters {
    /** Languages disagree on which quote opens and which closes, so any closes any. */
    static final String QUOTES = "\"“”„‟«»＂";

    /** Word processors turn a hyphen before a word into an en dash. */
    static final String MINUSES = "-−–";

    private static final String SENTENCE_PUNCTUATION = ".,;:!?…。、";

    private Characters() {}

    /** The text without the punctuation that may have ended a sentence around it. */
    static String unpunctuated(String text) {
        return stripEnd(text, SENTENCE_PUNCTUATION);
    }

    static String stripEnd(String text, String characters) {
        int end = text.length();
        while (end > 0 && characters.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return text.substring(0, end);
    }

    /** Whether the character is a space, or a control that could break a line, reorder it or drive a terminal. */
    static boolean isBlank(char c) {
        if (c < 0x7F) {
            return c <= ' ';
        }
        return Character.isISOControl(c)
                || Character.isSpaceChar(c)
                || (c >= 0x202A && c <= 0x202E)
                || (c >= 0x2066 && c <= 0x2069);
    }

    /** The text with a replacement character for each half of a surrogate pair that stands alone, which UTF-8 cannot hold. */
    static String encodable(String text) {
        StringBuilder result = new StringBuilder(text.length());
        text.codePoints()
                .forEach(c -> result.appendCodePoint(Character.getType(c) == Character.SURROGATE ? 0xFFFD : c));
        return result.toString();
    }

    /** The index, or the one before if it would split a surrogate pair. */
    static int wholeCharacter(String text, int index) {
        boolean splits = index > 0
                && index < text.length()
                && Character.isSurrogatePair(text.charAt(index - 1), text.charAt(index));
        return splits ? index - 1 : index;
    }
}
