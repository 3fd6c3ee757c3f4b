package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.james.mime4j.MimeException;
import org.apache.james.mime4j.MimeIOException;
import org.apache.james.mime4j.codec.DecodeMonitor;
import org.apache.james.mime4j.stream.BodyDescriptor;
import org.apache.james.mime4j.stream.DefaultFieldBuilder;
import org.apache.james.mime4j.stream.EntityState;
import org.apache.james.mime4j.stream.MimeConfig;
import org.apache.james.mime4j.stream.MimeTokenStream;
import org.apache.james.mime4j.stream.RawField;
import org.apache.james.mime4j.stream.RecursionMode;
import org.apache.james.mime4j.util.RecycledByteArrayBuffer;

/** Reads a MIME message as a stream: its header, its bodies and its attachments. */
final class MailReader {
    private static final int MAX_HEADER_BYTES = 4 << 20;
    private static final int MAX_MULTIPART_DEPTH = 50;
    private static final MimeConfig LENIENT = MimeConfig.custom()
            .setMaxLineLen(MAX_HEADER_BYTES)
            .setMaxHeaderLen(MAX_HEADER_BYTES)
            .setMaxHeaderCount(Limits.PARTS)
            .setMaxContentLen(-1)
            .setMaxTotalHeaderCount(-1)
            .setMaxTotalHeaderLen(8L * MAX_HEADER_BYTES)
            .setMaxPartCount(Limits.PARTS)
            .setMaxNestingDepth(MAX_MULTIPART_DEPTH)
            .build();
    private static final Set<String> NOT_PLAIN = Set.of("rfc822-headers", "rtf");
    private static final Pattern SOFT_BREAK = Pattern.compile("(?<!\n--) \n(?:>+ ?)?");
    private static final int MAX_TYPE_BYTES = 200;
    private static final Pattern TYPE = Pattern.compile("(?i)content-t(?:ype|ransfer-encoding)\\s*:\\s*[\\w/.+-]*");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");
    private static final Pattern PREAMBLE = Pattern.compile("(?:\357\273\277)?[\r\n]*(?:>?From [^:\n][^\n]*\n)?");

    private final MimeTokenStream tokens =
            new MimeTokenStream(LENIENT, DecodeMonitor.SILENT, new StrayLineKeeper(), null);
    private final Extraction out;

    private MailReader(Extraction out) {
        this.out = out;
    }

    /** The stream must support marks. */
    static void read(InputStream mail, Extraction out) throws IOException {
        InputStream in = CarriageReturns.swappedIf(CarriageReturns.endLines(Content.headOf(mail)), mail);
        String head = Content.headOf(in);
        Matcher preamble = PREAMBLE.matcher(head);
        int start = preamble.lookingAt() ? preamble.end() : 0;
        if (!MailHeader.startsWithField(head.substring(start))) {
            Formats.read(new Content("", "text/plain", null, in, null), out);
            return;
        }
        in.skipNBytes(start);
        try {
            new MailReader(out).readMessage(in);
        } catch (MimeException | MimeIOException e) {
            // The lenient parser refuses nothing else.
            out.problem("is a mail over the limits on headers and MIME parts, and the rest is not searchable");
        }
    }

    private void readMessage(InputStream in) throws IOException, MimeException {
        // An attached message comes back here through Formats, which counts the nesting.
        tokens.setRecursionMode(RecursionMode.M_NO_RECURSE);
        tokens.parse(in);
        MailHeader header = readHeader();
        header.describe(out);
        readBody(header);
    }

    private MailHeader readHeader() throws IOException, MimeException {
        MailHeader header = new MailHeader();
        while (tokens.next() != EntityState.T_END_HEADER) {
            if (tokens.getState() == EntityState.T_FIELD) {
                header.add(tokens.getField());
            }
        }
        return header;
    }

    private void readBody(MailHeader header) throws IOException, MimeException {
        EntityState state = tokens.next();
        BodyDescriptor body = tokens.getBodyDescriptor();
        if (state == EntityState.T_START_MULTIPART) {
            readMultipart(body.getMimeType());
            return;
        }
        String name = header.fileName();
        Content content = new Content(name, body.getMimeType(), header.charset(), tokens.getDecodedInputStream(), null);
        if (isDecoration(body.getMimeType(), header)) {
            out.appendLine(name);
        } else if (name.isEmpty() && body.getMediaType().equals("text") && !NOT_PLAIN.contains(body.getSubType())) {
            int start = out.length();
            TextReader.read(content, Content.headOf(content.in()), out);
            if (header.breaksLinesWithinWords()) {
                String flowed = out.textBetween(start, out.length());
                out.truncate(start);
                out.append(SOFT_BREAK.matcher(flowed).replaceAll(""));
            }
        } else {
            Formats.readPart(content, out);
        }
    }

    /** Nobody expects to search a logo or a signature, so that they cannot be read is no problem. */
    private static boolean isDecoration(String type, MailHeader header) {
        return (type.startsWith("image/") && !header.isAttachment())
                || type.endsWith("-signature")
                || type.equals("application/applefile");
    }

    private void readMultipart(String type) throws IOException, MimeException {
        if (type.equals("multipart/encrypted")) {
            out.problem("is encrypted");
        }
        int start = out.length();
        boolean hasParts = false;
        while (tokens.next() != EntityState.T_END_MULTIPART) {
            if (tokens.getState() == EntityState.T_PREAMBLE) {
                TextReader.read(new Content("", "text/plain", null, tokens.getInputStream(), null), "", out);
            } else if (tokens.getState() == EntityState.T_START_BODYPART) {
                if (!hasParts) {
                    // The preamble is all there is if the boundary never comes; otherwise no mail program shows it.
                    out.truncate(start);
                    hasParts = true;
                }
                int partStart = out.length();
                readBody(readHeader());
                if (type.equals("multipart/alternative") && partStart > start) {
                    dropIfRepeated(start, partStart);
                }
            }
        }
    }

    /** A line in a header that is no field may be the body, after a missing empty line. mime4j would drop it. */
    private final class StrayLineKeeper extends DefaultFieldBuilder {
        StrayLineKeeper() {
            super(MAX_HEADER_BYTES);
        }

        @Override
        public RawField build() throws MimeException {
            lowerCaseTheType(getRaw());
            try {
                return super.build();
            } catch (MimeException noField) {
                out.appendLine(TextDecoder.decode(getRaw().toByteArray(), null).strip());
                throw noField;
            }
        }
    }

    /** mime4j would do it by the default locale, and in Turkish then miss {@code MULTIPART}. */
    private static void lowerCaseTheType(RecycledByteArrayBuffer field) {
        Matcher type =
                TYPE.matcher(new String(field.buffer(), 0, Math.min(field.length(), MAX_TYPE_BYTES), ISO_8859_1));
        if (type.lookingAt()) {
            byte[] lower = type.group().toLowerCase(Locale.ROOT).getBytes(ISO_8859_1);
            System.arraycopy(lower, 0, field.buffer(), 0, lower.length);
        }
    }

    /** Alternatives ought to say the same, but often do not. */
    private void dropIfRepeated(int earlierStart, int start) {
        if (words(out.textBetween(earlierStart, start)).containsAll(words(out.textBetween(start, out.length())))) {
            out.truncate(start);
        }
    }

    private static Set<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
    }
}
