package org.veilsearch.ingest;

import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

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
    private final Set<Map.Entry<String, String>> fields = new LinkedHashSet<>();
    private final Set<String> fieldNames = new HashSet<>();
    private final Set<String> otherSpellings = new LinkedHashSet<>();
    private final @Nullable ParserMain parser;
    private String title = "";
    private @Nullable Instant date;
    private int parts;
    private int bufferedBytes;
    private long unpackedBytes;
    private int fieldChars;
    private int spellingChars;
    private boolean stopped;
    private boolean isMail;
    private boolean needsParser;
    private boolean ranOutOfMemory;

    /** The parser is null outside a parser process. Within one, another thread may take the result at any time. */
    Extraction(@Nullable ParserMain parser) {
        this.parser = parser;
    }

    /** Ends the reading of the whole document. The problem is on record by then. */
    static final class Stop extends RuntimeException {}

    static String oneLine(String text) {
        return BLANKS.matcher(text).replaceAll(" ").strip();
    }

    /** Whatever may cost more than linear time calls this first. Outside a parser process it ends the reading. */
    ParserMain parser() {
        if (parser == null) {
            needsParser = true;
            stopped = true;
            throw new Stop();
        }
        return parser;
    }

    boolean needsParser() {
        return needsParser;
    }

    /** Adds a form that should find the document too. It goes after the text, so as to break no phrase. */
    synchronized void alsoSpelled(String form) {
        if (!form.isBlank() && otherSpellings.add(form)) {
            spellingChars += form.length() + 1;
            if (text.length() + spellingChars >= Limits.TEXT_CHARS) {
                otherSpellings.remove(form);
                spellingChars -= form.length() + 1;
                throw stopAtTextLimit();
            }
        }
    }

    synchronized void append(CharSequence more) {
        int room = Math.max(0, Limits.TEXT_CHARS - spellingChars - text.length());
        if (more.length() <= room) {
            text.append(more);
            return;
        }
        text.append(more, 0, room > 0 && Character.isHighSurrogate(more.charAt(room - 1)) ? room - 1 : room);
        throw stopAtTextLimit();
    }

    /** Keeps the words before and after apart. */
    synchronized void endLine() {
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

    synchronized void truncate(int length) {
        text.setLength(length);
    }

    /** A part's title is only text. */
    void title(String value) {
        String line = oneLine(value);
        if (isInPart() || line.length() > MAX_LINE_CHARS) {
            appendLine(line);
        }
        if (!isInPart()) {
            title = shortened(line, MAX_LINE_CHARS);
        }
    }

    /** Says that a mail is being read, and when it was sent. */
    void mail(@Nullable Instant value) {
        if (!isInPart()) {
            isMail = true;
            date = value;
        }
    }

    /** A part's sender or recipient is only text. Those in {@code cc} and {@code bcc} are also in {@code to}. */
    void mailbox(String field, String mailbox) {
        if (!field(field, mailbox) || (field.endsWith("cc") && !field("to", mailbox))) {
            appendLine(mailbox);
        }
    }

    /** A thread is named by its first mail's id, which is the first that a reply refers to. */
    void messageId(String id, String references) {
        field("message_id", firstId(id));
        field("thread", firstId(references.contains("<") ? references : id));
    }

    void attachment(String name) {
        if (isMail) {
            field("has", "attachment");
            field("attachment", name);
        }
    }

    /** False if the value is not kept, because it is a part's or there are too many. */
    synchronized boolean field(String field, String value) {
        if (isInPart()) {
            return false;
        }
        String line = shortened(oneLine(value), MAX_LINE_CHARS);
        // A sender, an id or a flag is worth more than one more recipient.
        if (!fieldNames.add(field) && fieldChars > Limits.FIELD_CHARS && !fields.contains(Map.entry(field, line))) {
            problem("has too many recipients or attachments, and the last are found only as words of its text");
            return false;
        }
        fieldChars += !line.isEmpty() && fields.add(Map.entry(field, line)) ? line.length() + field.length() : 0;
        return true;
    }

    private static String firstId(String ids) {
        int start = ids.indexOf('<') + 1;
        int end = ids.indexOf('>', start);
        return ids.substring(start, end < 0 ? ids.length() : end);
    }

    /** Records what is wrong with the part being read, such as "is damaged". */
    synchronized void problem(String predicate) {
        String part = openParts.stream().filter(name -> !name.isEmpty()).collect(Collectors.joining("/"));
        String subject = !isInPart()
                ? "it"
                : part.isEmpty() ? "a part of it" : "its part \"" + shortened(oneLine(part), MAX_LINE_CHARS) + "\"";
        problems.add(subject + " " + predicate);
    }

    void outOfMemory() {
        ranOutOfMemory = true;
        problem(
                parser == null
                        ? "needs more memory to read than Java was given"
                        : "needs more memory to read than its parser may have");
    }

    boolean ranOutOfMemory() {
        return ranOutOfMemory;
    }

    /** Where in the file a mail of the mailbox being read is. Null unless it is to become a document of its own. */
    @Nullable
    String placeOfMail(int number) {
        if (!parser().handsOutMail || isMail || openParts.size() > 1) {
            return null;
        }
        return (isInPart() ? shortened(oneLine(openParts.getFirst()), MAX_LINE_CHARS / 2) + "#" : "") + number;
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

    /** What was handed out as a document of its own costs this one nothing. */
    void forgetUnpacked() {
        unpackedBytes = 0;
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

    private synchronized Stop stop(String format, long limit) {
        stopped = true;
        putFirst(String.format(Locale.ROOT, format, limit));
        return new Stop();
    }

    /** So that it is among those shown. */
    private void putFirst(String problem) {
        List<String> earlier = List.copyOf(problems);
        problems.clear();
        problems.add(problem);
        problems.addAll(earlier);
    }

    /** What has been read so far, when the reading cannot go on. */
    synchronized Reading resultCutShort(String problem) {
        putFirst(problem);
        return result();
    }

    synchronized Reading result() {
        String shown = problems.stream().limit(PROBLEMS_SHOWN).collect(Collectors.joining("; "));
        int others = problems.size() - PROBLEMS_SHOWN;
        String whole = otherSpellings.isEmpty() ? text.toString() : text + "\n" + String.join("\n", otherSpellings);
        return new Reading(
                title, whole, date, List.copyOf(fields), others > 0 ? shown + "; and " + others + " more" : shown);
    }

    private static String shortened(String line, int length) {
        return line.length() <= length ? line : line.substring(0, line.offsetByCodePoints(length + 1, -1));
    }
}
