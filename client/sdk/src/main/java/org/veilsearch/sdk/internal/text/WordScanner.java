package org.veilsearch.sdk.internal.text;

import java.util.Arrays;
import org.veilsearch.sdk.internal.language.Folding;

/**
 * Walks through the folded words of a text, for one thread. A word is a run of letters and digits, or a single character
 * of an unspaced script.
 */
public final class WordScanner {
    private static final int ASCII_END = 0x80;
    private static final String APOSTROPHES = "'’ʼ＇";

    /** The folded form of each ASCII letter and digit, and 0 for the separators. */
    private static final char[] ASCII_FOLDED = new char[ASCII_END];

    static {
        for (char c = 0; c < ASCII_END; c++) {
            ASCII_FOLDED[c] = Character.isLetterOrDigit(c) ? Character.toLowerCase(c) : 0;
        }
    }

    private final String text;
    private final boolean asciiFastPath;

    /** Everything before this index has been folded. */
    private int position;

    private String cluster = "";
    private int clusterStart;
    private int clusterUsed;
    private boolean separated;

    private char[] word = new char[32];
    private int length;
    private int start;
    private int end = -1;
    private boolean unspaced;
    private boolean joined;

    WordScanner(String text, boolean asciiFastPath) {
        this.text = text;
        this.asciiFastPath = asciiFastPath;
    }

    /** Moves to the next word, and says whether there is one. */
    public boolean next() {
        int previousEnd = end;
        boolean previousUnspaced = unspaced;
        separated = false;
        do {
            length = 0;
            unspaced = false;
            if (!(asciiFastPath && clusterUsed == cluster.length() && readAsciiWord()) && !readAnyWord()) {
                return false;
            }
        } while (isPossessive(previousEnd));
        joined = unspaced && previousUnspaced && (!separated || isSoftBreak(previousEnd));
        return true;
    }

    public String word() {
        return new String(word, 0, length);
    }

    /** The original text. */
    public String text() {
        return text;
    }

    /** Where the word starts in the original text. */
    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Whether this and the word before are neighbouring characters of an unspaced script. */
    public boolean joined() {
        return joined;
    }

    public boolean is(String folded) {
        return length == folded.length() && startsWith(folded);
    }

    public boolean startsWith(String folded) {
        if (length < folded.length()) {
            return false;
        }
        for (int i = 0; i < folded.length(); i++) {
            if (word[i] != folded.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    public char[] buffer() {
        return word;
    }

    public int length() {
        return length;
    }

    /** Declines a word that touches a character outside ASCII, which may be an accent on it or its next letter. */
    private boolean readAsciiWord() {
        int limit = text.length();
        int first = position;
        while (first < limit && isAsciiSeparator(text.charAt(first))) {
            first++;
        }
        int count = 0;
        int at = first;
        for (; at < limit; at++) {
            char c = text.charAt(at);
            if (c >= ASCII_END) {
                // Back to the last separator, which may carry marks too.
                position = Math.max(position, first - 1);
                return false;
            }
            char folded = ASCII_FOLDED[c];
            if (folded == 0) {
                break;
            }
            if (count == word.length) {
                word = Arrays.copyOf(word, 2 * count);
            }
            word[count++] = folded;
        }
        position = at;
        length = count;
        separated = true;
        start = first;
        end = at;
        return count > 0;
    }

    private boolean readAnyWord() {
        while (clusterUsed < cluster.length() || foldNextCluster()) {
            int codePoint = cluster.codePointAt(clusterUsed);
            boolean wordPart = Folding.isWordPart(codePoint);
            boolean standsAlone = wordPart && Folding.isUnspaced(codePoint);
            if (length > 0 && (standsAlone || !wordPart)) {
                return true;
            }
            clusterUsed += Character.charCount(codePoint);
            if (!wordPart) {
                separated = true;
                continue;
            }
            append(codePoint);
            if (standsAlone) {
                unspaced = true;
                return true;
            }
        }
        return length > 0;
    }

    private boolean foldNextCluster() {
        while (position < text.length()) {
            clusterStart = position;
            position = Folding.clusterEnd(text, clusterStart);
            cluster = Folding.forWords(text, clusterStart, position);
            clusterUsed = 0;
            if (!cluster.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private void append(int codePoint) {
        if (length == 0) {
            start = clusterStart;
        }
        if (length + 2 > word.length) {
            word = Arrays.copyOf(word, 2 * word.length);
        }
        length += Character.toChars(codePoint, word, length);
        end = position;
    }

    private boolean isPossessive(int previousEnd) {
        return length == 1
                && word[0] == 's'
                && previousEnd > 0
                && start == previousEnd + 1
                && APOSTROPHES.indexOf(text.charAt(previousEnd)) >= 0;
    }

    /** Mail and PDF wrap unspaced text in the middle of a word. */
    private boolean isSoftBreak(int previousEnd) {
        if (start == previousEnd + 1) {
            char gap = text.charAt(previousEnd);
            return gap == '\n' || gap == '\r' || gap == Folding.ZERO_WIDTH_SPACE;
        }
        return start == previousEnd + 2 && text.startsWith("\r\n", previousEnd);
    }

    private static boolean isAsciiSeparator(char c) {
        return c < ASCII_END && ASCII_FOLDED[c] == 0;
    }
}
