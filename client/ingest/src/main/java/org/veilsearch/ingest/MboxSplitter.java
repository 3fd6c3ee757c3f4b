package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits an mbox stream. Between two calls of {@link #nextMail} it reads as one mail: mboxrd-unquoted, without the
 * separator line and without the empty line that ends it. A failure of the source ends the stream and is kept for
 * {@link #failure}, so that all that came before is still delivered.
 */
final class MboxSplitter extends InputStream {
    private static final int LOOKAHEAD = 2048;
    private static final String FROM = "From ";
    private static final Pattern PREAMBLE = Pattern.compile("(?:\357\273\277)?[\r\n]*");
    private static final Pattern DATED_SEPARATOR = Pattern.compile(
            "From (?:\\S+ +|\".*\"\\S* +|\\S+ at \\S+ +| *)[A-Z][a-z]{2},? +(?:[A-Z][a-z]{2} +\\d\\d?|\\d\\d? [A-Z][a-z]{2} \\d{4})"
                    + " +\\d\\d?:\\d\\d[^\n]*\n");
    private static final Pattern LOOSE_SEPARATOR = Pattern.compile(
            "From (?:(?:\\S+@\\S+|MAILER-DAEMON|-)(?: [^\n]*)?)?\r?\n" + MailHeader.KNOWN_FIELD.pattern());

    private final InputStream source;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;
    private long bufferOffset;
    private long mailOffset;
    private boolean started;
    private boolean sourceEnded;
    private boolean atLineStart = true;
    private boolean mailEnded = true;
    private @Nullable IOException failure;

    MboxSplitter(InputStream source) {
        this.source = source;
    }

    /** Whether content that starts so is a mailbox. A single mail may be saved with its separator line, too. */
    static boolean isMailbox(String name, String head) {
        String lines = CarriageReturns.endLines(head) ? head.replace('\r', '\n') : head;
        String start = lines.substring(preambleLength(lines));
        String extension = FileNames.extension(name);
        if (!start.startsWith(FROM) || extension.equals("eml")) {
            return false;
        }
        return extension.equals("mbox")
                || (isSeparator(start) && MailHeader.startsWithField(start.substring(start.indexOf('\n') + 1)));
    }

    private static int preambleLength(String head) {
        Matcher preamble = PREAMBLE.matcher(head);
        return preamble.lookingAt() ? preamble.end() : 0;
    }

    // Not every writer quotes a body line that starts with "From ".
    private static boolean isSeparator(String lines) {
        return DATED_SEPARATOR.matcher(lines).lookingAt()
                || LOOSE_SEPARATOR.matcher(lines).lookingAt();
    }

    /** Moves to the next mail and gives its separator line, or null if there is none. */
    @Nullable
    String nextMail() {
        skipRestOfMail();
        fill();
        if (!started) {
            started = true;
            position += preambleLength(ahead(position));
        }
        if (position == limit) {
            return null;
        }
        mailOffset = bufferOffset + position;
        String lines = ahead(position);
        int length = lines.indexOf('\n') < 0 ? lines.length() : lines.indexOf('\n') + 1;
        position += length;
        atLineStart = true;
        mailEnded = false;
        return lines.substring(0, length).strip();
    }

    /** Where in the source the current mail's separator line starts. */
    long mailOffset() {
        return mailOffset;
    }

    @Nullable
    IOException failure() {
        return failure;
    }

    /** Whether the mail that was just read ended at a failure. */
    boolean isCutOff() {
        return failure != null && position == limit;
    }

    byte[] readUpTo(int maxBytes) {
        byte[] bytes = new byte[Math.min(4096, maxBytes)];
        int length = 0;
        while (length < maxBytes) {
            if (length == bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.min(2 * length, maxBytes));
            }
            int read = read(bytes, length, bytes.length - length);
            if (read < 0) {
                return Arrays.copyOf(bytes, length);
            }
            length += read;
        }
        return bytes;
    }

    void skipRestOfMail() {
        while (!mailEnded) {
            int count = nextRun(Integer.MAX_VALUE);
            position += count;
        }
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        int copied = 0;
        while (copied < length && !mailEnded) {
            int count = nextRun(length - copied);
            System.arraycopy(buffer, position, target, offset + copied, count);
            position += count;
            copied += count;
        }
        return copied == 0 && length > 0 ? -1 : copied;
    }

    /** How many bytes from the position on belong to the mail's current line. The caller consumes them. */
    private int nextRun(int maxBytes) {
        fill();
        if (atLineStart) {
            startLine();
        }
        if (mailEnded || position == limit) {
            mailEnded = true;
            return 0;
        }
        int stop = position + Math.min(maxBytes, limit - position);
        int end = position;
        while (end < stop && buffer[end] != '\n') {
            end++;
        }
        atLineStart = end < stop;
        return end - position + (atLineStart ? 1 : 0);
    }

    private void startLine() {
        int afterEmptyLine = position + (startsWith("\n", position) ? 1 : startsWith("\r\n", position) ? 2 : 0);
        if (afterEmptyLine == limit || (startsWith(FROM, afterEmptyLine) && isSeparator(ahead(afterEmptyLine)))) {
            position = afterEmptyLine;
            mailEnded = true;
            return;
        }
        int afterQuotes = position;
        while (afterQuotes < limit && buffer[afterQuotes] == '>') {
            afterQuotes++;
        }
        if (afterQuotes > position && startsWith(FROM, afterQuotes)) {
            position++;
        }
    }

    private boolean startsWith(String prefix, int at) {
        for (int i = 0; i < prefix.length(); i++) {
            if (at + i >= limit || buffer[at + i] != prefix.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private String ahead(int from) {
        return new String(buffer, from, Math.min(LOOKAHEAD, limit - from), ISO_8859_1);
    }

    private void fill() {
        if (sourceEnded || limit - position >= 2 * LOOKAHEAD) {
            return;
        }
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        bufferOffset += position;
        limit -= position;
        position = 0;
        try {
            while (!sourceEnded && limit < 2 * LOOKAHEAD) {
                int read = source.read(buffer, limit, buffer.length - limit);
                sourceEnded = read < 0;
                limit += Math.max(read, 0);
            }
        } catch (IOException e) {
            failure = e;
            sourceEnded = true;
        }
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
