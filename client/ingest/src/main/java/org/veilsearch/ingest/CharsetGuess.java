package org.veilsearch.ingest;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.tika.ml.chardetect.MojibusterEncodingDetector;

/** Guesses the legacy code page of text that has no label. The model is loaded on first use. */
final class CharsetGuess {
    private static final int SAMPLE_BYTES = 16 << 10;
    private static final int CONTEXT_BYTES = 24;
    private static final List<String> COMMON = List.of("windows-1252", "x-MacRoman", "IBM850", "x-windows-949");

    /** What a wrong code page makes of text, and people seldom write. The detector misses these in short texts. */
    private static final Pattern ODDITY = Pattern.compile(String.join(
            "|",
            "[\\uFFFD\\p{Co}\\x80-\\x9f]", // no character at all
            "\\p{L}[^\\p{ASCII}\\p{L}\\p{M}\\p{Z}\\p{Pd}’´·…\\u00AD\\u3000-\\u30FF\\uFF00-\\uFFEF](?=\\p{IsLatin})", // Fran‡ois
            "\\p{Ll}[\\p{Lu}&&\\P{ASCII}]|[\\p{Ll}&&\\P{ASCII}]\\p{Lu}", // JosŽ
            "[\\u0370-\\u0E7F&&\\p{L}][a-zA-Z0-9]|[a-zA-Z][\\u0370-\\u0E7F&&\\p{L}]", // two alphabets in a word
            "[\\u00A1-\\u036F\\u2010-\\u25FF]{4}", // another alphabet read as Latin
            "(?<=\\p{ASCII})[\\p{IsHan}\\p{IsHangul}](?=\\p{ASCII})", // a sign and the letter after it read as
            // one
            "\\p{IsHan} (?=\\p{IsHan})|\\p{IsHan}\\p{IsHangul}|\\p{IsHangul}\\p{IsHan}")); // Korean for
    // Chinese, and back

    private static final MojibusterEncodingDetector DETECTOR = load();

    private CharsetGuess() {}

    static Charset of(byte[] bytes) {
        byte[] sample = sampleOf(bytes);
        Set<Charset> candidates = new LinkedHashSet<>();
        DETECTOR.detect(sample).forEach(result -> candidates.add(result.getCharset()));
        COMMON.stream().filter(Charset::isSupported).map(Charset::forName).forEach(candidates::add);
        Charset best = TextDecoder.WESTERN;
        long fewest = Long.MAX_VALUE;
        for (Charset candidate : candidates) {
            long oddities =
                    ODDITY.matcher(new String(sample, candidate)).results().count();
            // Real text has a few too, so the detector's order stands unless the case is clear.
            if (3 * oddities < fewest) {
                best = candidate;
                fewest = oddities;
            }
        }
        return best;
    }

    /** The 8-bit bytes with a little context. The detector looks only at the start, which may be all ASCII. */
    private static byte[] sampleOf(byte[] bytes) {
        ByteArrayOutputStream sample = new ByteArrayOutputStream();
        int copiedUpTo = 0;
        for (int i = 0; i < bytes.length && sample.size() < SAMPLE_BYTES; i++) {
            if (bytes[i] < 0) {
                int start = Math.max(copiedUpTo, i - CONTEXT_BYTES);
                copiedUpTo = Math.min(bytes.length, i + CONTEXT_BYTES);
                sample.write(bytes, start, copiedUpTo - start);
            }
        }
        return sample.toByteArray();
    }

    private static MojibusterEncodingDetector load() {
        try {
            return new MojibusterEncodingDetector();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
