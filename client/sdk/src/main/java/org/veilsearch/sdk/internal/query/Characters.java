package org.veilsearch.sdk.internal.query;

/** Tests on raw characters that queries, error messages and snippets share. */
final class Characters {
    private Characters() {}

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
