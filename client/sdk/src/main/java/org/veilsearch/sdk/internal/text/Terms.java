package org.veilsearch.sdk.internal.text;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.veilsearch.sdk.internal.language.Folding;
import org.veilsearch.sdk.internal.language.Shortening;

/** The spelling of index terms, which documents and queries share. */
public final class Terms {
    public static final int MAX_BYTES = Shortening.MAX_BYTES;

    /** A shortened term keeps this much of its start, so no longer prefix can be looked up. */
    public static final int MAX_PREFIX_BYTES = Shortening.KEPT_BYTES;

    /** The mark that ends the kept start of a shortened term. */
    public static final char SHORTENED = Shortening.MARK;

    private Terms() {}

    /** The term for a folded word or value in a field, or in {@link Fields#BARE}. */
    public static String of(String field, String folded) {
        return Shortening.fit(start(field, folded));
    }

    /**
     * The term for an own field's value as it was given. No field's name starts with '=', so no other term starts alike.
     * Two things are escaped: half a surrogate pair, which UTF-8 would lose, and the mark by which a value could pose as
     * another's shortened term.
     */
    public static String exact(String field, String value) {
        return whole(":=", field, value);
    }

    /** As {@link #exact}, for a value by which hits are sorted and counted, but which no search finds. */
    public static String unsearchable(String field, String value) {
        return whole(":#", field, value);
    }

    private static String whole(String mark, String field, String value) {
        StringBuilder term = new StringBuilder(mark).append(field).append(':');
        value.codePoints().forEach(c -> {
            if (c == '\\' || c == SHORTENED || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
                term.append('\\').append(HexFormat.of().toHexDigits((char) c));
            } else {
                term.appendCodePoint(c);
            }
        });
        return Shortening.fit(term.toString());
    }

    /** What the field's terms start with when their words start with {@code folded}. */
    public static String start(String field, String folded) {
        return field.isEmpty() ? folded : ":" + field + ":" + folded;
    }

    public static boolean isSendersAddress(String term) {
        return term.startsWith(start(Fields.FROM, "")) && term.contains("@");
    }

    public static boolean isOfSenderOrRecipient(String term) {
        return term.startsWith(start(Fields.FROM, "")) || term.startsWith(start(Fields.TO, ""));
    }

    public static boolean isBare(String term) {
        return !term.startsWith(":");
    }

    /** Whether one of {@link Analyser#words} is a run in an unspaced script. */
    public static boolean isUnspaced(String word) {
        return !word.isEmpty() && word.charAt(0) >= 0x80 && Folding.isUnspaced(word.codePointAt(0));
    }

    /**
     * The terms that a search for these {@link Analyser#words} asks for, in order and with repeats: each word's own, or
     * the bigrams of an unspaced run.
     */
    public static List<String> toFind(String field, List<String> words) {
        List<String> terms = new ArrayList<>();
        for (String word : words) {
            if (!isUnspaced(word) || word.codePointCount(0, word.length()) == 1) {
                terms.add(of(field, word));
                continue;
            }
            int[] characters = word.codePoints().toArray();
            for (int i = 0; i + 1 < characters.length; i++) {
                terms.add(of(field, new String(characters, i, 2)));
            }
        }
        return terms;
    }

    public static boolean surelyFits(int chars) {
        return Shortening.surelyFits(chars);
    }
}
