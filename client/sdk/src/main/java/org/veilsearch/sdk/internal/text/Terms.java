package org.veilsearch.sdk.internal.text;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.veilsearch.core.internal.Primitives;

/** The spelling of index terms, which documents and queries share. */
public final class Terms {
    public static final int MAX_BYTES = 255;

    /** A shortened term keeps this much of its start, so no longer prefix can be looked up. */
    public static final int MAX_PREFIX_BYTES = 220;

    /** The mark that ends the kept start of a shortened term. Folding turns it into three full stops, so no other term has it. */
    public static final char SHORTENED = '…';

    private static final int HASH_BYTES = 16;
    private static final int MAX_BYTES_PER_CHAR = 3;

    private Terms() {}

    /** The term for a folded word or value in a field, or in {@link Fields#BARE}. */
    public static String of(String field, String folded) {
        String term = start(field, folded);
        if (surelyFits(term.length())) {
            return term;
        }
        byte[] bytes = term.getBytes(StandardCharsets.UTF_8);
        if (bytes.length <= MAX_BYTES) {
            return term;
        }
        int kept = MAX_PREFIX_BYTES;
        while (isContinuation(bytes[kept])) {
            kept--;
        }
        String hash = HexFormat.of().formatHex(Primitives.sha256().digest(bytes), 0, HASH_BYTES);
        return new String(bytes, 0, kept, StandardCharsets.UTF_8) + SHORTENED + hash;
    }

    /** What the field's terms start with when their words start with {@code folded}. */
    public static String start(String field, String folded) {
        return field.isEmpty() ? folded : ":" + field + ":" + folded;
    }

    public static boolean isSendersAddress(String term) {
        return term.startsWith(start(Fields.FROM, "")) && term.contains("@");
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
        return chars <= MAX_BYTES / MAX_BYTES_PER_CHAR;
    }

    private static boolean isContinuation(byte utf8) {
        return (utf8 & 0xC0) == 0x80;
    }
}
