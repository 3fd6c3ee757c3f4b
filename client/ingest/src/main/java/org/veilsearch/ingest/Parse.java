package org.veilsearch.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ref.Cleaner;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Document;

/** The reading of one original: here if it is plain text or plain mail, and else from its start in a parser process. */
final class Parse {
    static final int PARSERS_AT_WORK =
            Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors()));
    private static final int CHUNK_BYTES = 1 << 16;
    private static final Cleaner CLEANER = Cleaner.create();

    /** Held only while a parser is waited for, so that a slow consumer of an archive's mails keeps nobody waiting. */
    private static final Semaphore AT_WORK = new Semaphore(PARSERS_AT_WORK, true);

    private final Extraction here = new Extraction(null);
    private final String name;
    private final String mediaType;
    private final Document.Original original;
    private final @Nullable Path file;
    private final boolean handsOutMail;
    private final Loan loan = new Loan();
    private @Nullable Reading result;

    /**
     * Reads what can be read here.
     *
     * @param file where the same bytes are on disk, if they are
     * @param handsOutMail whether the mails of an archive's mailboxes come from {@link #nextMail}, or are only text
     */
    Parse(String name, String mediaType, Document.Original original, @Nullable Path file, boolean handsOutMail)
            throws IOException {
        this.name = name;
        this.mediaType = mediaType;
        this.original = original;
        // The parsers open a file by its name as a string.
        boolean hasName =
                file != null && !FileNames.isGarbled(file) && file.getFileSystem() == FileSystems.getDefault();
        this.file = hasName ? file : null;
        this.handsOutMail = handsOutMail;
        try (InputStream in = original.open()) {
            Formats.read(new Content(name, mediaType, null, in, null), here);
        }
        result = here.needsParser() ? null : here.result();
    }

    static Reading whole(String name, String mediaType, Document.Original original) throws IOException {
        Parse parse = new Parse(name, mediaType, original, null, false);
        parse.nextMail();
        return parse.result();
    }

    /** What the original itself holds, once {@link #nextMail} has given null. */
    Reading result() {
        return Objects.requireNonNull(result);
    }

    /** The next mail within the original, or null after the last. */
    @Nullable
    Mail nextMail() throws IOException {
        if (result != null) {
            return null;
        }
        AT_WORK.acquireUninterruptibly();
        Mail mail = null;
        try {
            mail = await(loan.parser == null ? start() : loan.parser);
        } catch (UncheckedIOException ownFailure) {
            throw ownFailure.getCause();
        } catch (IOException parserIsGone) {
            result = here.resultCutShort("its parser failed, and the rest is not searchable");
        } finally {
            AT_WORK.release();
            if (mail == null) {
                loan.run();
            }
        }
        return mail;
    }

    private ParserProcess start() throws IOException {
        String languages = Ocr.languages();
        int seconds = Limits.parserSeconds();
        loan.source = Uncheck.get(original::open);
        ParserProcess parser = ParserProcess.take();
        loan.parser = parser;
        // An iterator that is dropped within an archive cannot say so.
        CLEANER.register(this, loan);
        parser.expectAnswer();
        Reading.writeText(parser.orders, name, mediaType, Objects.toString(file, ""), languages);
        parser.orders.writeInt(seconds);
        parser.orders.writeBoolean(handsOutMail);
        return parser;
    }

    private @Nullable Mail await(ParserProcess parser) throws IOException {
        while (true) {
            parser.expectAnswer();
            parser.orders.flush();
            int answer = parser.answers.readUnsignedByte();
            if (answer == ParserMain.MORE) {
                parser.stopWaiting();
                byte[] chunk = Uncheck.get(() -> loan.source.readNBytes(CHUNK_BYTES));
                parser.expectAnswer();
                parser.orders.writeInt(chunk.length);
                parser.orders.write(chunk);
            } else if (answer == ParserMain.MAIL) {
                Mail mail = Mail.receive(name, parser.answers);
                parser.stopWaiting();
                return mail;
            } else if (answer != ParserMain.ALIVE) {
                result = Reading.read(parser.answers);
                if (answer == ParserMain.DONE) {
                    loan.parser = null;
                    parser.giveBack();
                }
                return null;
            }
        }
    }

    /** What a parse must let go of, however it ends. */
    private static final class Loan implements Runnable {
        volatile @Nullable ParserProcess parser;
        volatile InputStream source = InputStream.nullInputStream();

        @Override
        public void run() {
            IOUtils.closeQuietly(source);
            ParserProcess unfinished = parser;
            parser = null;
            if (unfinished != null) {
                unfinished.kill();
            }
        }
    }
}
