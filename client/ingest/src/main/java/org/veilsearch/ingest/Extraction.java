package org.veilsearch.ingest;

import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Document;

/** What has been read of one document and its parts so far, held to the {@link Limits}. */
final class Extraction {
    static final String DAMAGED = "is damaged";
    static final String LOCKED = "is locked by a password";
    static final String UNKNOWN_FORMAT = "is in a format whose text cannot be read";

    private static final int PROBLEMS_SHOWN = 3;
    private static final int MAX_LINE_CHARS = 2000;
    private static final Pattern BLANKS = Pattern.compile("[\\s\\p{Cc}]+");

    private final StringBuilder text = new StringBuilder();
    private final Set<String> problems = new LinkedHashSet<>();
    private final Deque<String> openParts = new ArrayDeque<>();
    private final Map<String, Set<String>> mailboxes = new TreeMap<>();
    private String title = "";
    private @Nullable Instant date;
    private int parts;
    private int bufferedBytes;
    private long unpackedBytes;
    private boolean stopped;

    /** Ends the reading of the whole document. The problem is on record by then. */
    static final class Stop extends RuntimeException {}

    static String oneLine(String text) {
        return BLANKS.matcher(text).replaceAll(" ").strip();
    }

    void append(CharSequence more) {
        int room = Limits.TEXT_CHARS - text.length();
        if (more.length() <= room) {
            text.append(more);
            return;
        }
        text.append(more, 0, room > 0 && Character.isHighSurrogate(more.charAt(room - 1)) ? room - 1 : room);
        throw stopAtTextLimit();
    }

    /** Keeps the words before and after apart. */
    void endLine() {
        if (!isAtLineStart() && text.length() < Limits.TEXT_CHARS) {
            text.append('\n');
        }
    }

    boolean isAtLineStart() {
        return text.isEmpty() || text.charAt(text.length() - 1) == '\n';
    }

    void appendLine(String line) {
        endLine();
        append(line);
        endLine();
    }

    int length() {
        return text.length();
    }

    String textBetween(int start, int end) {
        return text.substring(start, end);
    }

    void truncate(int length) {
        text.setLength(length);
    }

    /** A part's title is only text. */
    void title(String value) {
        String line = oneLine(value);
        if (isInPart() || line.length() > MAX_LINE_CHARS) {
            appendLine(line);
        }
        if (!isInPart()) {
            title = shortened(line);
        }
    }

    void date(@Nullable Instant value) {
        if (!isInPart()) {
            date = value;
        }
    }

    /** A part's sender or recipient is only text. */
    void mailbox(String field, String mailbox) {
        if (isInPart()) {
            appendLine(mailbox);
        } else if (!mailbox.isBlank()) {
            mailboxes.computeIfAbsent(field, unused -> new LinkedHashSet<>()).add(oneLine(mailbox));
        }
    }

    /** Records what is wrong with the part being read, such as "is damaged". */
    void problem(String predicate) {
        String part = openParts.stream().filter(name -> !name.isEmpty()).collect(Collectors.joining("/"));
        String subject =
                !isInPart() ? "it" : part.isEmpty() ? "a part of it" : "its part \"" + shortened(oneLine(part)) + "\"";
        problems.add(subject + " " + predicate);
    }

    boolean isInPart() {
        return !openParts.isEmpty();
    }

    boolean isStopped() {
        return stopped;
    }

    /** Reads an attachment, an archive's entry or an embedded file, whose name may be empty. */
    void inPart(String name, Runnable reader) {
        if (stopped) {
            throw new Stop();
        }
        if (++parts > Limits.PARTS) {
            throw stop("it has more than %,d parts, and the rest are not searchable", Limits.PARTS);
        }
        openParts.addLast(name);
        try {
            if (openParts.size() > Limits.NESTING) {
                problem("is nested more than " + Limits.NESTING + " deep");
            } else {
                reader.run();
            }
        } finally {
            openParts.removeLast();
        }
        endLine();
    }

    /** Counts what comes out of a decompressor. */
    InputStream unpacking(InputStream in) {
        return new ProxyInputStream(in) {
            @Override
            protected void afterRead(int count) {
                countUnpacked(Math.max(count, 0));
            }
        };
    }

    void countUnpacked(long bytes) {
        unpackedBytes += Math.min(bytes, Limits.UNPACKED_BYTES + 1);
        if (unpackedBytes > Limits.UNPACKED_BYTES) {
            throw stop("it unpacks to more than %d GB, and the rest is not searchable", Limits.UNPACKED_BYTES >> 30);
        }
    }

    /** How many more bytes of parts may be held in memory. */
    int bufferRoom() {
        return Limits.BUFFERED_BYTES - bufferedBytes;
    }

    /** Negative for bytes that are let go. */
    void countBuffered(int bytes) {
        bufferedBytes += bytes;
    }

    private Stop stopAtTextLimit() {
        return stop("its text is longer than %,d characters, and the rest is not searchable", Limits.TEXT_CHARS);
    }

    private Stop stop(String format, long limit) {
        stopped = true;
        // First, so that it is among those shown.
        List<String> earlier = List.copyOf(problems);
        problems.clear();
        problems.add(String.format(Locale.ROOT, format, limit));
        problems.addAll(earlier);
        return new Stop();
    }

    Document.Builder describe(String name, Instant fallbackDate) {
        Document.Builder document =
                Document.named(name).title(title).text(text.toString()).date(date == null ? fallbackDate : date);
        mailboxes.forEach((field, values) -> values.forEach(value -> document.field(field, value)));
        if (!problems.isEmpty()) {
            String shown = problems.stream().limit(PROBLEMS_SHOWN).collect(Collectors.joining("; "));
            int others = problems.size() - PROBLEMS_SHOWN;
            document.textProblem(others > 0 ? shown + "; and " + others + " more" : shown);
        }
        return document;
    }

    private static String shortened(String line) {
        return line.codePointCount(0, line.length()) <= MAX_LINE_CHARS
                ? line
                : line.substring(0, line.offsetByCodePoints(0, MAX_LINE_CHARS));
    }
}
