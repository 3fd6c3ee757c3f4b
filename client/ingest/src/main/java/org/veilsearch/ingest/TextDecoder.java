package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns bytes into text, believing in order: a byte order mark, valid UTF-8, a label that fits, statistics. */
final class TextDecoder {
    static final Charset WESTERN = Charset.forName("windows-1252");
    private static final Charset UTF_32LE = Charset.forName("UTF-32LE");
    private static final Charset UTF_32BE = Charset.forName("UTF-32BE");
    private static final int HEAD_BYTES = 8192;
    private static final int SHORTEST_PADDED_TEXT = 16;

    /** Writers label their text with the standard and then use their platform's extension of it. */
    private static final Map<String, String> SUPERSETS = Map.of(
            "ISO-8859-1", "windows-1252",
            "ISO-8859-9", "windows-1254",
            "TIS-620", "x-windows-874",
            "GB2312", "GB18030",
            "GBK", "GB18030",
            "EUC-KR", "x-windows-949",
            "Shift_JIS", "windows-31j",
            "Big5", "x-windows-950");

    private TextDecoder() {}

    static String decode(byte[] bytes, @Nullable String label) {
        String text = decodeWithMark(bytes, charsetOf(label));
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    static boolean isBinary(String head, @Nullable String label) {
        if (wideCharset(head, charsetOf(label)) != null) {
            return false;
        }
        int length = head.length();
        while (length > SHORTEST_PADDED_TEXT && head.charAt(length - 1) == 0) {
            length--;
        }
        int controls = 0;
        for (int i = 0; i < length; i++) {
            controls += isControl(head.charAt(i)) ? 1 : 0;
        }
        // Random bytes have one in ten; real text has a stray one now and then.
        return controls > 1 && controls * 25 > length;
    }

    private static String decodeWithMark(byte[] bytes, @Nullable Charset labelled) {
        String head = new String(bytes, 0, Math.min(bytes.length, HEAD_BYTES), ISO_8859_1);
        Charset wide = wideCharset(head, labelled);
        if (wide != null) {
            return new String(bytes, wide);
        }
        if (isAscii(bytes)) {
            return new String(bytes, sevenBitCharset(head, labelled));
        }
        Reading utf8 = Reading.of(bytes, UTF_8);
        boolean claimsUtf8 = UTF_8.equals(labelled) || head.startsWith("\357\273\277");
        if (labelled != null && !claimsUtf8 && !labelled.equals(US_ASCII) && !overrulesLabel(utf8, labelled)) {
            Reading asLabelled = Reading.of(bytes, labelled);
            if (asLabelled.valid() >= 9 * asLabelled.invalid()) {
                return new String(bytes, labelled);
            }
        }
        if (utf8.valid() >= (claimsUtf8 ? 1 : 2) * utf8.invalid()) {
            return utf8.invalid() == 0 ? new String(bytes, UTF_8) : decodeMostlyUtf8(bytes);
        }
        return new String(bytes, widened(CharsetGuess.of(bytes)));
    }

    // A few East Asian characters are often valid two-byte UTF-8 by chance.
    private static boolean overrulesLabel(Reading utf8, Charset labelled) {
        return utf8.invalid() == 0 && (!isMultiByte(labelled) || utf8.hasThreeByteCharacters());
    }

    private static boolean isMultiByte(Charset charset) {
        return !charset.canEncode() || charset.newEncoder().maxBytesPerChar() > 1;
    }

    /** How many characters beyond ASCII a charset finds in some bytes, and how many errors. */
    private record Reading(long valid, long invalid, boolean hasThreeByteCharacters) {
        static Reading of(byte[] bytes, Charset charset) {
            CharsetDecoder decoder = charset.newDecoder();
            ByteBuffer in = ByteBuffer.wrap(bytes);
            CharBuffer piece = CharBuffer.allocate(1024);
            long valid = 0;
            long invalid = 0;
            int allBits = 0;
            CoderResult result;
            do {
                result = decoder.decode(in, piece.clear(), true);
                for (int i = 0; i < piece.position(); i++) {
                    valid += piece.get(i) >= 0x80 ? 1 : 0;
                    allBits |= piece.get(i);
                }
                if (result.isError()) {
                    invalid++;
                    in.position(in.position() + result.length());
                }
            } while (!result.isUnderflow());
            return new Reading(valid, invalid, allBits >= 0x800);
        }
    }

    private static Charset sevenBitCharset(String head, @Nullable Charset labelled) {
        if (labelled != null && labelled.name().contains("2022")) {
            return labelled;
        }
        return head.contains("\033$B") || head.contains("\033$@") ? Charset.forName("ISO-2022-JP") : ISO_8859_1;
    }

    /** Text that was put together from UTF-8 and Western pieces keeps the words of both. */
    private static String decodeMostlyUtf8(byte[] bytes) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer text = CharBuffer.allocate(bytes.length);
        while (decoder.decode(in, text, true).isError()) {
            text.put(new String(new byte[] {in.get()}, WESTERN));
        }
        return text.flip().toString();
    }

    /** The form of UTF-16 or UTF-32 that the bytes are in, if any. */
    private static @Nullable Charset wideCharset(String head, @Nullable Charset labelled) {
        if (head.startsWith("\377\376")) {
            return head.startsWith("\0\0", 2) ? UTF_32LE : UTF_16LE;
        }
        if (head.startsWith("\376\377")) {
            return UTF_16BE;
        }
        if (labelled != null && labelled.name().matches("UTF-(16|32)[LB]E")) {
            return labelled;
        }
        if (head.indexOf(0) < 0) {
            return labelled != null && labelled.name().equals("UTF-16") ? labelled : null;
        }
        byte[] bytes = head.getBytes(ISO_8859_1);
        if (isNarrowWithStrayZeros(head)) {
            return null;
        }
        Charset best = null;
        long mostAscii = 0;
        for (Charset candidate : List.of(UTF_32LE, UTF_32BE, UTF_16LE, UTF_16BE)) {
            // The head may end within a character.
            String text = new String(bytes, candidate).replaceFirst("\uFFFD$", "");
            long ascii = text.chars().filter(c -> c < 0x80).count();
            if (ascii > mostAscii
                    && text.codePoints().allMatch(TextDecoder::isLegible)
                    && isPlausiblyWide(text, ascii)) {
                best = candidate;
                mostAscii = ascii;
            }
        }
        return best;
    }

    // In UTF-16 a space has a zero byte beside it.
    private static boolean isNarrowWithStrayZeros(String head) {
        long zeros = head.chars().filter(c -> c == 0).count();
        long spaces = head.chars().filter(c -> c == ' ').count();
        return spaces > 2 * zeros
                && spaces * 16 > head.length()
                && head.chars().filter(TextDecoder::isControl).count() == zeros;
    }

    // Narrow text with a stray zero byte also decodes as UTF-16: to Chinese characters, each made of two letters.
    private static boolean isPlausiblyWide(String text, long ascii) {
        long letterPairs = text.chars()
                .filter(c -> c >> 8 >= ' ' && c >> 8 < 0x7f && (c & 0xff) >= ' ' && (c & 0xff) < 0x7f)
                .count();
        return ascii * 200 >= text.length() && letterPairs * 10 < text.length() * 7L;
    }

    private static boolean isLegible(int codePoint) {
        return !isControl(codePoint) && codePoint != 0xFFFD && Character.isDefined(codePoint);
    }

    private static boolean isControl(int c) {
        return c < ' ' && (c < '\b' || c > '\r') && c != 0x1a && c != 0x1b;
    }

    private static boolean isAscii(byte[] bytes) {
        int all = 0;
        for (byte b : bytes) {
            all |= b;
        }
        return all >= 0;
    }

    private static @Nullable Charset charsetOf(@Nullable String label) {
        try {
            return label == null ? null : widened(Charset.forName(label.strip()));
        } catch (IllegalArgumentException unknownLabel) {
            return null;
        }
    }

    private static Charset widened(Charset charset) {
        String superset = SUPERSETS.get(charset.name());
        return superset != null && Charset.isSupported(superset) ? Charset.forName(superset) : charset;
    }
}
