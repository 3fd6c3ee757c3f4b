package org.veilsearch.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.util.Set;

/** Chooses the reader for some content: by its bytes where they tell, else by its stated type and its name. */
final class Formats {
    private static final Set<String> MAIL_TYPES = Set.of(Content.MAIL, "message/global", "text/rfc822-headers");
    private static final Set<String> MAIL_EXTENSIONS = Set.of("eml", "mht", "mhtml");

    private Formats() {}

    /** Reads what it can. Whatever goes wrong becomes a problem of the extraction. */
    static void read(Content content, Extraction out) {
        try {
            dispatch(content, out);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // Parsers meet bad input with all kinds of exceptions, and wrap ours.
            if (!out.isStopped()) {
                out.problem("is damaged");
            }
        } catch (OutOfMemoryError e) {
            out.problem("needs more memory to read than Java was given");
        }
    }

    /** Reads a part of the current content, and makes its name searchable. */
    static void readPart(Content part, Extraction out) {
        out.appendLine(part.name());
        out.inPart(part.name(), () -> read(part, out));
    }

    private static void dispatch(Content content, Extraction out) throws IOException {
        String head = Content.headOf(content.in());
        if (Gzip.hasSignature(head)) {
            readGzip(content, out);
        } else if (MAIL_TYPES.contains(content.mediaType())) {
            MailReader.read(content.in(), out);
        } else if (MboxSplitter.isMailbox(content.name(), head)) {
            readMailbox(content, out);
        } else if (TextDecoder.isBinary(head, content.charset())) {
            out.problem("is in a format whose text cannot be read");
        } else if (isMail(content, head)) {
            MailReader.read(content.in(), out);
        } else {
            TextReader.read(content, head, out);
        }
    }

    private static boolean isMail(Content content, String head) {
        if (MAIL_EXTENSIONS.contains(content.extension())) {
            return true;
        }
        return !content.mediaType().startsWith("text/") && MailHeader.looksLikeMail(head);
    }

    private static void readGzip(Content content, Extraction out) throws IOException {
        try (InputStream unpacked = out.unpacking(new Gzip(content.in()))) {
            Content inner = new Content(
                    FileNames.withoutGzipSuffix(content.name()),
                    MAIL_TYPES.contains(content.mediaType()) ? Content.MAIL : "",
                    null,
                    unpacked,
                    null);
            if (Gzip.hasSignature(Content.headOf(inner.in()))) {
                out.inPart("", () -> read(inner, out));
            } else {
                dispatch(inner, out);
            }
        }
    }

    private static void readMailbox(Content content, Extraction out) throws IOException {
        MboxSplitter mails = new MboxSplitter(content.in());
        while (mails.nextMail() != null) {
            readPart(new Content("", Content.MAIL, null, mails, null), out);
        }
        IOException failure = mails.failure();
        if (failure != null) {
            throw failure;
        }
    }
}
