package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.tika.detect.BOMDetector;
import org.apache.tika.detect.CharsetSupersets;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.EncodingResult;
import org.apache.tika.detect.MetadataCharsetDetector;
import org.apache.tika.detect.icu4j.CharsetDetector;
import org.apache.tika.detect.icu4j.CharsetMatch;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.ml.chardetect.MojibusterEncodingDetector;
import org.apache.tika.ml.chardetect.StructuralEncodingRules;
import org.apache.tika.parser.ParseContext;
import org.jspecify.annotations.Nullable;

/** Turns bytes into text with Tika's detectors, in this order: a byte order mark, UTF-8, the label, statistics. */
final class Charsets {
    private static final int SAMPLE_BYTES = 16 << 10;
    private static final Pattern BEYOND_LATIN =
            Pattern.compile("[\\x00\\e]|[\\x80-\\xff]{4}|(?:[\\x81-\\x9f][@-~\\x80-\\xff]){3}");
    private static final String LATIN_CODE_PAGES = "windows-125[0247]|ISO-8859-(2|15)|x-MacRoman|IBM85[02]";
    /** Common letters of two code pages that ICU does not know. Windows has only rare signs there. */
    private static final Pattern MAC_OR_DOS_LETTER = Pattern.compile("[\\x81-\\x84\\x86-\\x90\\x9a\\x9f]");

    private static final EncodingDetector DETECTORS = new CompositeEncodingDetector(
            List.of(new BOMDetector(), Charsets::utf8, new MetadataCharsetDetector(), Charsets::statistics));

    private Charsets() {}

    static String decode(byte[] bytes, @Nullable String label) {
        if (firstUnusual(bytes) == bytes.length
                && !"utf-16le".equalsIgnoreCase(label)
                && !"utf-16be".equalsIgnoreCase(label)) {
            return new String(bytes, ISO_8859_1);
        }
        Metadata metadata = new Metadata();
        // These labels say nothing that the bytes do not, and programs write them without looking.
        if (label != null && !label.matches("(?i)\\s*(us-ascii|utf-?8)\\s*")) {
            metadata.set(HttpHeaders.CONTENT_ENCODING, label);
        }
        ParseContext context = new ParseContext();
        context.set(byte[].class, bytes);
        Charset charset = Uncheck.get(() -> DETECTORS.detect(TikaInputStream.get(bytes), metadata, context))
                .get(0)
                .getCharset();
        // Japanese mail from Windows has characters that only Microsoft's variant knows.
        String text = new String(
                bytes,
                charset.name().equals("ISO-2022-JP")
                        ? Charset.forName("x-windows-iso2022jp")
                        : CharsetSupersets.decodeAs(charset));
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** Judges the whole text, where Tika's own detector would stop after 16 kB. */
    private static List<EncodingResult> utf8(TikaInputStream in, Metadata metadata, ParseContext context) {
        byte[] bytes = context.get(byte[].class);
        StructuralEncodingRules.Utf8Stats found = StructuralEncodingRules.utf8Stats(bytes);
        Charset labelled = MetadataCharsetDetector.charsetFromContentEncoding(metadata);
        // A few East Asian characters are often valid two-byte UTF-8 by chance.
        boolean overrulesLabel = labelled == null
                || (found.errors() == 0
                        && (isOneByteEach(labelled) || StructuralEncodingRules.hasWideUtf8Sequence(bytes)));
        return found.sequences() > 2 * found.errors() && overrulesLabel
                ? List.of(new EncodingResult(UTF_8, 1))
                : List.of();
    }

    private static boolean isOneByteEach(Charset charset) {
        return charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1;
    }

    /** Shows the model the place where plain ASCII ends, which may be far from the start. */
    private static List<EncodingResult> statistics(TikaInputStream in, Metadata metadata, ParseContext context)
            throws IOException {
        byte[] bytes = context.get(byte[].class);
        int start = Math.max(0, firstUnusual(bytes) - SAMPLE_BYTES / 16);
        byte[] sample = Arrays.copyOfRange(bytes, start & -4, Math.min(bytes.length, start + SAMPLE_BYTES));
        String raw = new String(sample, ISO_8859_1);
        boolean isLatin = !BEYOND_LATIN.matcher(raw).find();
        boolean mayBeMacOrDos = MAC_OR_DOS_LETTER.matcher(raw).find();
        // The model takes most texts with curly apostrophes for MacRoman, and misses UTF-32. ICU's detector knows both.
        CharsetMatch match = new CharsetDetector(SAMPLE_BYTES).setText(sample).detect();
        String name = match == null ? "" : match.getName();
        if (name.startsWith("UTF-32") || (name.equals("windows-1252") && isLatin && !mayBeMacOrDos)) {
            return List.of(new EncodingResult(Charset.forName(name), 1));
        }
        // Given only a few accents, the model takes one English text in five for Chinese or the like.
        return Stream.concat(
                        Model.DETECTOR.detect(sample).stream()
                                .filter(guess ->
                                        !isLatin || guess.getCharset().name().matches(LATIN_CODE_PAGES)),
                        Stream.of(new EncodingResult(
                                mayBeMacOrDos ? mostLowerCase(sample) : Charset.forName("windows-1252"), 0)))
                .toList();
    }

    /** Of a small table, which Excel also saves for the Mac and for DOS, the model makes nothing. */
    private static Charset mostLowerCase(byte[] sample) {
        return Stream.of("windows-1252", "x-MacRoman", "IBM850")
                .map(Charset::forName)
                .max(Comparator.comparingLong(charset -> new String(sample, charset)
                        .chars()
                        .filter(Character::isLowerCase)
                        .count()))
                .orElseThrow();
    }

    /** Where the first byte is that is beyond ASCII, or that UTF-16 or ISO-2022 would use. */
    private static int firstUnusual(byte[] bytes) {
        int at = 0;
        while (at < bytes.length && bytes[at] > 0 && bytes[at] != '\033') {
            at++;
        }
        return at;
    }

    /** Loaded on first use. */
    private static final class Model {
        static final MojibusterEncodingDetector DETECTOR = Uncheck.get(MojibusterEncodingDetector::new);
    }
}
