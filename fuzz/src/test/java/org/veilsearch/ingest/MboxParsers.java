package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.sdk.Document;

/** Mailboxes, with fictional mail. The lower-case tag {@code mail} also reads each mail into a document. */
public final class MboxParsers {
    private static final String MAILBOX = """
            From ann@example.org Tue May  1 10:00:00 2001
            From: =?utf-8?q?Ann?= <ann@example.org>
            Date: Tue, 1 May 2001 10:00:00 +0200
            Subject: Gas

            >From here on
            From nowhere

            From MAILER-DAEMON
            To: bo@example.org

            Oil
            """;

    private static final String ESCAPED = """
            BEGIN:VCARD
            FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Zo=C3=
            =AB
            NOTE;CN=Ann:caf\\u00e9\\n
             more
            #0V%T
            """;

    private MboxParsers() {}

    public static List<Parser> all() {
        byte[][] seeds = Stream.of("\n", "\r\n", "\r")
                .map(end -> MAILBOX.replace("\n", end).getBytes(UTF_8))
                .toArray(byte[][]::new);
        return List.of(
                Parser.of("mbox", MboxParsers::split, seeds),
                Parser.of("mail", MboxParsers::ingest, seeds),
                Parser.of("escp", MboxParsers::unescape, ESCAPED.getBytes(UTF_8)));
    }

    private static void split(byte[] bytes) {
        MboxSplitter.isMailbox("box", new String(bytes, ISO_8859_1));
        List<String> mails = mails(new ByteArrayInputStream(bytes), bytes.length);
        InputStream trickle = new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] target, int offset, int length) {
                return super.read(target, offset, Math.min(length, 7));
            }
        };
        Parser.check(mails.equals(mails(trickle, bytes.length)), "the mails depend on how the bytes arrive");
    }

    private static void unescape(byte[] bytes) {
        String text = Charsets.decode(bytes, null);
        Parser.check(Escapes.ofJson(text).length() <= text.length(), "unescaping makes a text longer");
        Parser.check(Escapes.ofUuencoded(text).length <= 63 * text.length(), "a line holds more than 63 bytes");
        Uncheck.get(() -> Escapes.ofCard(text));
    }

    private static List<String> mails(InputStream in, int length) {
        MboxSplitter splitter = new MboxSplitter(in);
        List<String> mails = new ArrayList<>();
        for (String separator = splitter.nextMail(); separator != null; separator = splitter.nextMail()) {
            mails.add(MailDates.ofSeparator(separator) + new String(splitter.readUpTo(length), ISO_8859_1));
            Parser.check(mails.size() <= length, "the splitter does not advance");
        }
        return mails;
    }

    /** Other files go to other projects' parsers, and are left out. */
    private static void ingest(byte[] bytes) {
        if (MboxSplitter.isMailbox("box.mbox", new String(bytes, ISO_8859_1))) {
            Document.Original original = () -> new ByteArrayInputStream(bytes);
            Ingest.ofBytes(List.of(Map.entry("box.mbox", original)), (name, reason) -> {})
                    .forEach(mail ->
                            Parser.check(mail.name().startsWith("box.mbox"), "a mail is not named for its mailbox"));
        }
    }
}
