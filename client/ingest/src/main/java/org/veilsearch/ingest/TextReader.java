package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Reads what is text, in whichever syntax it is written. */
final class TextReader {
    private static final Set<String> HTML = Set.of("html", "htm", "xhtml", "text/html", "application/xhtml+xml");
    private static final Set<String> XML = Set.of("xml", "svg", "opf", "text/xml", "application/xml");
    private static final Set<String> CSV = Set.of("csv", "tsv", "text/csv", "text/tab-separated-values");
    private static final Set<String> JSON = Set.of("json", "jsonl", "ndjson", "properties", "application/json");
    private static final Pattern JSON_START = Pattern.compile("[\\s\\[]*+\\{\\s*+\"");
    private static final Pattern CARD_START = Pattern.compile("(?i)\\s*+BEGIN:V(?:CALENDAR|CARD)");
    private static final String PGP_START = "-----BEGIN PGP MESSAGE-----";
    private static final Pattern ENCLOSURE =
            Pattern.compile("(?m)^(?:begin [0-7]{3,4} (.{1,255})\n(?=[ -`]{2,62}\n)|" + PGP_START + "$)");

    /** Enough for the longest text at two bytes a character, or with as much markup again. */
    private static final int MAX_BYTES = 2 * Limits.TEXT_CHARS + 4;

    private static final int SHORTEST_PADDED_TEXT = 16;

    private TextReader() {}

    static boolean isText(Content content, String head) {
        // UTF-16 shows by its mark, its label or its zeros.
        boolean mayBeWide = head.indexOf(0) >= 0
                || head.startsWith("\377\376")
                || head.startsWith("\376\377")
                || content.charset() != null;
        return isLegible(head)
                || (mayBeWide && isLegible(Charsets.decode(head.getBytes(ISO_8859_1), content.charset())));
    }

    /** Random bytes have one control character in ten; real text has a stray one now and then, or zeros at its end. */
    private static boolean isLegible(String text) {
        int length = text.length();
        while (length > SHORTEST_PADDED_TEXT && text.charAt(length - 1) == 0) {
            length--;
        }
        long controls = text.chars()
                .limit(length)
                .filter(c -> c < '\b' || (c > '\r' && c < ' ' && c != 0x1a && c != 0x1b) || c == 0xFFFD)
                .count();
        return controls <= 1 || controls * 25 <= length;
    }

    static void read(Content content, String head, Extraction out) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(head.length());
        IOException failure = null;
        boolean hasMore = false;
        try {
            IOUtils.copyLarge(content.in(), bytes, 0, MAX_BYTES);
            hasMore = content.in().read() >= 0;
        } catch (IOException e) {
            failure = e;
        }
        String label =
                content.charset() != null ? content.charset() : Markup.declaredCharset(head, content.isOneOf(HTML));
        out.endLine();
        read(withPlainLineEnds(withoutColours(Charsets.decode(bytes.toByteArray(), label))), content, out);
        if (hasMore) {
            out.problem("holds more than " + MAX_BYTES / 1_000_000 + " MB of text, and the rest is not searchable");
        }
        if (failure != null) {
            throw failure;
        }
    }

    private static void read(String text, Content content, Extraction out) throws IOException {
        if (content.isOneOf(HTML) || Markup.looksLikeHtml(text)) {
            Markup.readHtml(text, content.mediaType().isEmpty(), out);
            if (text.contains(PGP_START) && text.contains("-----END PGP MESSAGE")) {
                out.problem("is encrypted");
            }
        } else if (text.startsWith("<?xml") || content.isOneOf(XML)) {
            Markup.readXml(text, out);
        } else if (content.isOneOf(CSV)) {
            Csv.read(text, out);
        } else if (content.isOneOf(JSON) || JSON_START.matcher(text).lookingAt()) {
            out.append(Escapes.ofJson(text));
        } else if (CARD_START.matcher(text).lookingAt()) {
            out.append(Escapes.ofCard(text));
        } else {
            readPlain(text, out);
        }
    }

    /** Older mail carries its attachments and its encrypted parts within the text. */
    private static void readPlain(String text, Extraction out) {
        int done = 0;
        Matcher start = ENCLOSURE.matcher(text);
        boolean mayEnclose = text.contains("begin ") || text.contains(PGP_START);
        while (mayEnclose && start.find(done)) {
            String name = start.group(1);
            if (name == null) {
                out.problem("is encrypted");
            }
            int end = text.indexOf(name == null ? "\n-----END PGP" : "\nend", start.end());
            if (end < 0) {
                break;
            }
            out.append(text.substring(done, start.start()));
            if (name != null) {
                byte[] file = Escapes.ofUuencoded(text.substring(start.end(), end));
                out.attachment(name);
                Formats.readPart(Content.named(name, new ByteArrayInputStream(file)), out);
            }
            int lineEnd = text.indexOf('\n', end + 1);
            done = lineEnd < 0 ? text.length() : lineEnd;
        }
        out.append(text.substring(done));
    }

    private static String withPlainLineEnds(String text) {
        return text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n").replace('\r', '\n');
    }

    /** In a saved log, a terminal's code for a colour would become the start of the next word. */
    private static String withoutColours(String text) {
        return text.indexOf('\033') < 0 ? text : text.replaceAll("\\e\\[[\\d;]*+[A-Za-z]", "");
    }
}
