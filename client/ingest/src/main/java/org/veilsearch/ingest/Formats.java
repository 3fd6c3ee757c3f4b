package org.veilsearch.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IORunnable;

/** Chooses the reader for some content: by its bytes where they tell, else by its stated type and its name. */
final class Formats {
    private static final Set<String> MAIL_TYPES = Set.of(Content.MAIL, "message/global", "text/rfc822-headers");
    private static final Set<String> MAIL_EXTENSIONS = Set.of("eml", "mht", "mhtml");

    private static final Set<String> KNOWN_EXTENSIONS =
            Set.of("pdf", "doc", "docx", "xls", "xlsx", "ppt", "pptx", "odt", "ods", "odp", "msg", "zip", "gz");
    private static final Pattern IMAGE = Pattern.compile("\\x89PNG|\\xff\\xd8\\xff|GIF8[79]a|II\\*\\x00|MM\\x00\\*");

    private Formats() {}

    static void read(Content content, Extraction out) {
        attempt(() -> dispatch(content, out), out);
    }

    static void attemptPart(String name, IORunnable reader, Extraction out) {
        out.inPart(name, () -> attempt(reader, out));
    }

    /** Runs a reader, and turns its failure into a problem of what it reads. */
    private static void attempt(IORunnable reader, Extraction out) {
        try {
            reader.run();
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // Parsers meet bad input with all kinds of exceptions, and wrap ours.
            if (!out.isStopped()) {
                out.problem(Extraction.DAMAGED);
            }
        } catch (LinkageError missingOptionalLibrary) {
            out.problem(Extraction.UNKNOWN_FORMAT);
        } catch (OutOfMemoryError e) {
            out.problem("needs more memory to read than Java was given");
        }
    }

    /** Reads a part of the current content, and makes its name searchable. */
    static void readPart(Content part, Extraction out) {
        out.appendLine(part.name());
        out.inPart(part.name(), () -> read(part, out));
    }

    /** Whether the content is text, a ZIP file or an office document. */
    static boolean isReadable(Content content) {
        String head = Content.headOf(content.in());
        return ZipReader.hasSignature(head)
                || OfficeFormat.of(content.name(), head) != null
                || !isBinary(content, head);
    }

    private static boolean isBinary(Content content, String head) {
        return IMAGE.matcher(head).lookingAt() || TextDecoder.isBinary(head, content.charset());
    }

    private static void dispatch(Content content, Extraction out) throws IOException {
        String head = Content.headOf(content.in());
        OfficeFormat officeFormat = OfficeFormat.of(content.name(), head);
        if (Gzip.hasSignature(head)) {
            readGzip(content, out);
        } else if (ZipReader.hasSignature(head)) {
            ZipReader.read(content, out);
        } else if (officeFormat != null) {
            Seekable.with(content, out, bytes -> OfficeReader.read(officeFormat, bytes, out));
        } else if (MAIL_TYPES.contains(content.mediaType())) {
            MailReader.read(content.in(), out);
        } else if (MboxSplitter.isMailbox(content.name(), head)) {
            readMailbox(CarriageReturns.swappedIf(CarriageReturns.endLines(head), content.in()), out);
        } else if (isBinary(content, head)) {
            out.problem(whyUnreadable(content, head));
        } else if (isMail(content, head)) {
            MailReader.read(content.in(), out);
        } else {
            TextReader.read(content, head, out);
        }
    }

    private static String whyUnreadable(Content content, String head) {
        if (content.mediaType().startsWith("image/") || IMAGE.matcher(head).lookingAt()) {
            return "is a picture, and text in pictures is not read";
        }
        if (content.mediaType().endsWith("pkcs7-mime")) {
            return "is encrypted or wrapped by S/MIME";
        }
        return KNOWN_EXTENSIONS.contains(content.extension()) ? Extraction.DAMAGED : Extraction.UNKNOWN_FORMAT;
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

    private static void readMailbox(InputStream in, Extraction out) throws IOException {
        MboxSplitter mails = new MboxSplitter(in);
        while (mails.nextMail() != null) {
            readPart(new Content("", Content.MAIL, null, mails, null), out);
        }
        IOException failure = mails.failure();
        if (failure != null) {
            throw failure;
        }
    }
}
