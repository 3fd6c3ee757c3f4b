package org.veilsearch.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.james.mime4j.MimeException;
import org.apache.james.mime4j.stream.BodyDescriptor;
import org.apache.james.mime4j.stream.EntityState;
import org.apache.james.mime4j.stream.MimeConfig;
import org.apache.james.mime4j.stream.MimeTokenStream;
import org.apache.james.mime4j.stream.RecursionMode;

/** Reads a MIME message as a stream: its header, its bodies and its attachments. */
final class MailReader {
    private static final int MAX_HEADER_BYTES = 4 << 20;
    private static final MimeConfig LENIENT = MimeConfig.custom()
            .setMaxLineLen(MAX_HEADER_BYTES)
            .setMaxHeaderLen(MAX_HEADER_BYTES)
            .setMaxHeaderCount(Limits.PARTS)
            .setMaxContentLen(-1)
            .setMaxPartCount(-1)
            .build();
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");
    private static final Pattern PREAMBLE = Pattern.compile("(?:\357\273\277)?[\r\n]*(?:>?From [^:\n][^\n]*\n)?");

    private final MimeTokenStream tokens = new MimeTokenStream(LENIENT);
    private final Extraction out;

    private MailReader(Extraction out) {
        this.out = out;
    }

    /** The stream must support marks. */
    static void read(InputStream in, Extraction out) throws IOException {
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
        } catch (MimeException e) {
            throw new IOException(e);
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
        if (name.isEmpty()
                && body.getMediaType().equals("text")
                && !body.getSubType().equals("rfc822-headers")) {
            TextReader.read(content, Content.headOf(content.in()), out);
        } else {
            Formats.readPart(content, out);
        }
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
