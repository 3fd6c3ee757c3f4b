package org.veilsearch.sdk.internal.language;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.UnicodeSet;
import com.ibm.icu.text.UnicodeSetSpanner;
import org.apache.lucene.analysis.icu.ICUFoldingFilter;
import org.jspecify.annotations.Nullable;

/**
 * Removes case, accents and Unicode form, one cluster (a character with its marks) at a time, so that each word keeps
 * its place in the original. All character data is ICU's: the JDK's changes with the Java version, and terms must not.
 */
public final class Folding {
    public static final char ZERO_WIDTH_SPACE = 0x200B;

    private static final char MODIFIER_APOSTROPHE = 0x02BC;
    private static final char REPLACEMENT = 0xFFFD;

    /** Sorting marks takes quadratic time, and no language stacks this many. */
    private static final int MAX_CLUSTER_CHARS = 32;

    private static final Normalizer2 DECOMPOSED = Normalizer2.getNFDInstance();
    private static final Normalizer2 CASELESS = Normalizer2.getNFKCCasefoldInstance();

    /** Subscript digits belong to their word (CO2); superscripts are often footnote marks, and do not. */
    private static final UnicodeSet WORD = new UnicodeSet("[[:L:][:Mn:][:Mc:][:Nd:][:Nl:]\\u2080-\\u2089]").freeze();

    /** Line-break class SA is Thai, Lao, Khmer, Myanmar and their kin. The four others are shared Japanese signs. */
    private static final UnicodeSet UNSPACED = new UnicodeSet(
                    "[[:Han:][:Hiragana:][:Katakana:][:Hangul:][:Bopomofo:][:lb=SA:]\\u3006\\u3099\\u309A\\u30FC]")
            .retainAll(new UnicodeSet("[[:L:][:Mn:][:Mc:][:Nl:]]"))
            .freeze();

    private static final UnicodeSet INVISIBLE = new UnicodeSet("[:Default_Ignorable_Code_Point:]").freeze();

    /** The folded form of each single character, filled in as it is met. A race is harmless, since strings are immutable and the writers agree. */
    private static final @Nullable String[] SINGLE_CHARS = new String[Character.MAX_VALUE + 1];

    private Folding() {}

    public static boolean isWordPart(int codePoint) {
        return WORD.contains(codePoint);
    }

    /** Whether words in this character's script run into each other, or into their particles. */
    public static boolean isUnspaced(int codePoint) {
        return UNSPACED.contains(codePoint);
    }

    public static int clusterEnd(String text, int start) {
        int end = start + Character.charCount(text.codePointAt(start));
        while (end < text.length() && end - start < MAX_CLUSTER_CHARS) {
            int next = text.codePointAt(end);
            if (next == ZERO_WIDTH_SPACE || (CASELESS.hasBoundaryBefore(next) && DECOMPOSED.hasBoundaryBefore(next))) {
                break;
            }
            end += Character.charCount(next);
        }
        return end;
    }

    /** A cluster as words see it. A symbol that folds to letters, such as the trade mark sign, stands apart. */
    public static String forWords(String text, int start, int end) {
        if (end - start > 1) {
            return forWords(text.substring(start, end));
        }
        char single = text.charAt(start);
        String folded = SINGLE_CHARS[single];
        if (folded == null) {
            folded = forWords(String.valueOf(single));
            SINGLE_CHARS[single] = folded;
        }
        return folded;
    }

    private static String forWords(String cluster) {
        int base = cluster.codePointAt(0);
        if (isWordPart(base)) {
            return fold(cluster);
        }
        // Marks on a separator start the next word, as they would with nothing before them.
        String marks = fold(cluster.substring(Character.charCount(base)));
        String symbol = fold(Character.toString(base));
        boolean joins = base != ZERO_WIDTH_SPACE && (INVISIBLE.contains(base) || startsUnspaced(symbol));
        return joins ? symbol + marks : " " + symbol + " " + marks;
    }

    /** The folded letters and digits of a text, as one word. */
    static String word(String text) {
        StringBuilder word = new StringBuilder(text.length());
        for (int start = 0; start < text.length(); ) {
            int end = clusterEnd(text, start);
            String cluster = forWords(text, start, end);
            for (int i = 0; i < cluster.length(); i = cluster.offsetByCodePoints(i, 1)) {
                if (isWordPart(cluster.codePointAt(i))) {
                    word.appendCodePoint(cluster.codePointAt(i));
                }
            }
            start = end;
        }
        return word.toString();
    }

    /** A word as stemmers expect it: with its case and accents, but composed, and without ligatures or soft hyphens. */
    static String composed(String word) {
        String visible = INVISIBLE.containsNone(word) ? word : new UnicodeSetSpanner(INVISIBLE).deleteFrom(word);
        return Normalizer2.getNFKCInstance().normalize(visible);
    }

    /** A whole value with its punctuation. Each run of spaces and controls becomes one space, or none at the ends. */
    public static String whole(String value) {
        StringBuilder result = new StringBuilder(value.length());
        int start = 0;
        while (start < value.length()) {
            int end = clusterEnd(value, start);
            char first = value.charAt(start);
            if (first < 0x80 && end == start + 1) {
                appendCollapsed(result, Character.toLowerCase(first));
            } else {
                fold(value.substring(start, end)).codePoints().forEach(folded -> appendCollapsed(result, folded));
            }
            start = end;
        }
        return result.toString().trim();
    }

    private static void appendCollapsed(StringBuilder result, int codePoint) {
        if (UCharacter.isISOControl(codePoint) || UCharacter.isUWhiteSpace(codePoint)) {
            if (!result.isEmpty() && result.charAt(result.length() - 1) != ' ') {
                result.append(' ');
            }
        } else {
            // Half a surrogate pair would not survive UTF-8.
            boolean half = codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
            result.appendCodePoint(half ? REPLACEMENT : codePoint);
        }
    }

    private static String fold(String cluster) {
        StringBuilder folded = new StringBuilder();
        CASELESS.normalize(DECOMPOSED.normalize(cluster))
                .codePoints()
                .forEach(codePoint -> folded.append(withoutAccents(codePoint)));
        return folded.toString();
    }

    private static String withoutAccents(int codePoint) {
        String character = Character.toString(codePoint == MODIFIER_APOSTROPHE ? '\'' : codePoint);
        if (isUnspaced(codePoint)) {
            // Japanese voicing marks and Thai tone marks tell words apart, and nobody types without them.
            return character;
        }
        String folded = ICUFoldingFilter.NORMALIZER.normalize(character);
        // Lucene deletes free-standing accents such as ^ and `, which would join the words on either side.
        return folded.isEmpty() && !isWordPart(codePoint) ? character : folded;
    }

    private static boolean startsUnspaced(String text) {
        return !text.isEmpty() && isUnspaced(text.codePointAt(0));
    }
}
