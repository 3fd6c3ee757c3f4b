package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Set;
import org.apache.commons.compress.PasswordRequiredException;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.poi.OldFileFormatException;
import org.apache.tika.exception.EncryptedDocumentException;
import org.apache.tika.exception.UnsupportedFormatException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.mime.MediaType;
import org.apache.tika.mime.MimeTypes;
import org.apache.tika.parser.ParseContext;

/** Chooses the reader for some content: by its bytes where Tika can tell, else by its stated type and its name. */
final class Formats {
    private static final Set<String> MAIL_TYPES = Set.of(Content.MAIL, "message/global", "text/rfc822-headers");
    private static final Set<String> MAIL_EXTENSIONS = Set.of("eml", "emlx", "mht", "mhtml");
    private static final Set<String> SIGNED = Set.of("p7m", "application/pkcs7-mime", "application/x-pkcs7-mime");
    private static final Set<String> KNOWN_EXTENSIONS = Set.of(
            "pdf", "doc", "docx", "xls", "xlsx", "ppt", "pptx", "odt", "ods", "odp", "msg", "pst", "zip", "gz", "7z");

    private Formats() {}

    static void read(Content content, Extraction out) {
        attempt(() -> dispatch(content, out), out);
    }

    static void attemptPart(String name, IORunnable reader, Extraction out) {
        out.inPart(name, () -> attempt(reader, out));
    }

    /** Runs a reader, and turns its failure into a problem of what it reads. */
    static void attempt(IORunnable reader, Extraction out) {
        try {
            reader.run();
        } catch (IOException | RuntimeException | StackOverflowError | AssertionError e) {
            // Parsers meet bad input with all kinds of exceptions, and wrap ours.
            if (!out.isStopped()) {
                out.problem(causeOf(e));
            }
        } catch (LinkageError missingOptionalLibrary) {
            out.problem(Extraction.UNKNOWN_FORMAT);
        } catch (OutOfMemoryError e) {
            out.outOfMemory();
        }
    }

    static String causeOf(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof EncryptedDocumentException
                    || cause instanceof org.apache.poi.EncryptedDocumentException
                    || cause instanceof PasswordRequiredException) {
                return Extraction.LOCKED;
            }
            if (cause instanceof UnsupportedFormatException || cause instanceof OldFileFormatException) {
                return Extraction.UNKNOWN_FORMAT;
            }
        }
        return Extraction.DAMAGED;
    }

    /** Reads a part of the current content, and makes its name searchable. */
    static void readPart(Content part, Extraction out) {
        out.parser();
        out.appendLine(part.name());
        out.inPart(part.name(), () -> read(part, out));
    }

    /** Whether the content is text, a ZIP file or an office document. */
    static boolean isReadable(Content content) throws IOException {
        String head = Content.headOf(content.in());
        MediaType type = typeOf(head);
        return is(type, "application/zip")
                || OfficeFormat.of(content.name(), head, type) != null
                || (!isPicture(type, head) && TextReader.isText(content, head));
    }

    static MediaType typeOf(String head) throws IOException {
        return MimeTypes.getDefaultMimeTypes()
                .detect(TikaInputStream.get(head.getBytes(ISO_8859_1)), new Metadata(), new ParseContext());
    }

    static boolean is(MediaType type, String kind) {
        return MimeTypes.getDefaultMimeTypes().getMediaTypeRegistry().isInstanceOf(type, MediaType.parse(kind));
    }

    private static void dispatch(Content content, Extraction out) throws IOException {
        String head = Content.headOf(content.in());
        boolean isStatedMail = MAIL_TYPES.contains(content.mediaType());
        if (isStatedMail && MailHeader.startsWithField(head)) {
            MailReader.read(content.in(), out);
            return;
        }
        MediaType type = typeOf(head);
        OfficeFormat officeFormat = OfficeFormat.of(content.name(), head, type);
        IORunnable archive = Archives.readerOf(content, type, head, out);
        if (archive != null) {
            out.parser();
            archive.run();
        } else if (officeFormat != null) {
            out.parser();
            Seekable.with(content, out, bytes -> OfficeReader.read(officeFormat, bytes, out));
        } else if (isStatedMail) {
            MailReader.read(content.in(), out);
        } else if (MboxSplitter.isMailbox(content.name(), head)) {
            readMailbox(content, CarriageReturns.endLines(head), out);
        } else if (content.isOneOf(SIGNED) && head.startsWith("0")) {
            out.parser();
            SignedData.read(content, out);
        } else if (isPicture(type, head)) {
            Ocr.readPicture(content.in(), out);
        } else if (!TextReader.isText(content, head)) {
            out.problem(content.isOneOf(KNOWN_EXTENSIONS) ? Extraction.DAMAGED : Extraction.UNKNOWN_FORMAT);
        } else if (content.isOneOf(MAIL_EXTENSIONS)
                || (!content.mediaType().startsWith("text/") && MailHeader.looksLikeMail(head))) {
            MailReader.read(content.in(), out);
        } else {
            TextReader.read(content, head, out);
        }
    }

    /** Some signatures are only two letters, with which a text can start too. */
    private static boolean isPicture(MediaType type, String head) {
        return type.getType().equals("image") && (head.indexOf(0) >= 0 || head.charAt(0) > 0x7f);
    }

    /** A mailbox that is a file, or a file's entry, gives documents. In an attachment or deeper it is only text. */
    private static void readMailbox(Content mailbox, boolean endsLinesInCr, Extraction out) throws IOException {
        out.parser();
        MboxSplitter mails = new MboxSplitter(CarriageReturns.swappedIf(endsLinesInCr, mailbox.in()));
        int count = 0;
        for (String separator = mails.nextMail(); separator != null; separator = mails.nextMail()) {
            readMail(++count, separator, CarriageReturns.swappedIf(endsLinesInCr, mails), out);
        }
        IOException failure = mails.failure();
        if (failure != null) {
            throw failure;
        }
    }

    /** Hands a mailbox's mail out where that is wanted and it fits in memory, and else reads it as a part. */
    static void readMail(int number, String separator, InputStream mail, Extraction out) throws IOException {
        String place = out.placeOfMail(number);
        byte[] start = place == null ? new byte[0] : mail.readNBytes(Limits.BUFFERED_BYTES);
        if (place != null && start.length < Limits.BUFFERED_BYTES) {
            out.parser().handOut(place, separator, start);
        } else {
            InputStream rest = CloseShieldInputStream.wrap(mail);
            readPart(
                    new Content(
                            "",
                            Content.MAIL,
                            null,
                            new SequenceInputStream(new ByteArrayInputStream(start), rest),
                            null),
                    out);
        }
    }
}
