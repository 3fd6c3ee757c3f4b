package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ReaderInputStream;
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

    /** A mail with more than this is no ordinary one, and goes to a parser process. */
    private static final int PLAIN_HEADER_BYTES = 32 << 10, PLAIN_MULTIPARTS = 3;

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
    private static final Pattern PREAMBLE =
            Pattern.compile("(?:\357\273\277)?[\r\n]*(?:>?From [^:\n][^\n]*\n|(\\d{1,10}) *\n)?");

    private final MimeTokenStream tokens =
            new MimeTokenStream(LENIENT, DecodeMonitor.SILENT, new StrayLineKeeper(), null);
    private final Extraction out;
    private long headerBytes;
    private int multiparts;

    private MailReader(Extraction out) {
        this.out = out;
    }

    /** The stream must support marks. */
    static void read(InputStream mail, Extraction out) throws IOException {
        InputStream in = mail;
        String head = Content.headOf(in);
        if (head.startsWith("\377\376") || head.startsWith("\376\377")) {
            Reader wide = new InputStreamReader(in, UTF_16);
            in = new BufferedInputStream(ReaderInputStream.builder()
                    .setReader(wide)
                    .setCharset(UTF_8)
                    .get());
        } else {
            in = CarriageReturns.swappedIf(CarriageReturns.endLines(head), in);
        }
        head = in == mail ? head : Content.headOf(in);
        Matcher preamble = PREAMBLE.matcher(head);
        int start = preamble.lookingAt() ? preamble.end() : 0;
        if (!MailHeader.startsWithField(head.substring(start))) {
            Formats.read(new Content("", "text/plain", null, in, null), out);
            return;
        }
        in.skipNBytes(start);
        if (preamble.group(1) != null) {
            // Apple's .emlx gives the mail's length first, and has flags of its own after it.
            in = BoundedInputStream.builder()
                    .setInputStream(in)
                    .setMaxCount(Long.parseLong(preamble.group(1)))
                    .get();
        }
        read(in, true, out);
    }

    /** Reads a body with its type, such as the one that a signature wraps, as part of the mail around it. */
    static void readEntity(InputStream in, Extraction out) throws IOException {
        read(in, false, out);
    }

    private static void read(InputStream in, boolean isMessage, Extraction out) throws IOException {
        try {
            new MailReader(out).readMessage(in, isMessage);
        } catch (MimeException | MimeIOException e) {
            // The lenient parser refuses nothing else.
            out.problem("is a mail over the limits on headers and MIME parts, and the rest is not searchable");
        }
    }

    private void readMessage(InputStream in, boolean isMessage) throws IOException, MimeException {
        // An attached message comes back here through Formats, which counts the nesting.
        tokens.setRecursionMode(RecursionMode.M_NO_RECURSE);
        tokens.parse(in);
        MailHeader header = readHeader();
        if (isMessage) {
            header.describe(out);
        }
        readBody(header, "");
    }

    private MailHeader readHeader() throws IOException, MimeException {
        MailHeader header = new MailHeader();
        while (tokens.next() != EntityState.T_END_HEADER) {
            if (tokens.getState() == EntityState.T_FIELD) {
                headerBytes += tokens.getField().getRaw().length();
                if (headerBytes > PLAIN_HEADER_BYTES) {
                    out.parser();
                }
                header.add(tokens.getField());
            }
        }
        return header;
    }

    private void readBody(MailHeader header, String within) throws IOException, MimeException {
        EntityState state = tokens.next();
        BodyDescriptor body = tokens.getBodyDescriptor();
        if (state == EntityState.T_START_MULTIPART) {
            readMultipart(body.getMimeType());
            return;
        }
        String name = header.fileName();
        Content content = new Content(name, body.getMimeType(), header.charset(), tokens.getDecodedInputStream(), null);
        if (body.getSubType().endsWith("pkcs7-mime")) {
            out.parser();
            Formats.attempt(() -> SignedData.read(content, out), out);
        } else if (isDecoration(body.getMimeType(), header.isAttachment(within.equals("multipart/related")))) {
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
            if (!name.isEmpty()
                    || !body.getMediaType().matches("text|message")
                    || body.getSubType().equals("rfc822")) {
                out.attachment(name);
            }
            Formats.readPart(content, out);
        }
    }

    /** Nobody expects to search a logo or a signature, so that they cannot be read is no problem. */
    private static boolean isDecoration(String type, boolean isAttachment) {
        return (type.startsWith("image/") && !isAttachment)
                || type.endsWith("-signature")
                || type.equals("application/applefile");
    }

    private void readMultipart(String type) throws IOException, MimeException {
        if (type.equals("multipart/encrypted")) {
            out.problem("is encrypted");
        }
        if (++multiparts > PLAIN_MULTIPARTS) {
            out.parser();
        }
        int start = out.length();
        boolean hasParts = false;
        Set<String> said = new HashSet<>();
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
                readBody(readHeader(), type);
                // Alternatives ought to say the same, but often do not.
                if (type.equals("multipart/alternative")
                        && !said.addAll(words(out.textBetween(partStart, out.length())))
                        && partStart > start) {
                    out.truncate(partStart);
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
                out.appendLine(Charsets.decode(getRaw().toByteArray(), null).strip());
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

    private static Set<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
    }
}
