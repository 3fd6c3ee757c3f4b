package org.veilsearch.ingest;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Document;

/** An mbox file, plain or gzipped, as one document for each mail. */
final class MailboxFile {
    /** A larger mail is not kept in memory, but read from the mailbox again whenever it is opened. */
    static final int BUFFERED_MAIL_BYTES = 16 << 20;

    private final Input input;
    private final BoundedInputStream disk;
    private final InputStream mails;
    private final MboxSplitter splitter;
    private final boolean endsLinesInCr;
    private int count;
    private @Nullable IOException rereadFailure;

    private MailboxFile(Input input, BoundedInputStream disk, InputStream mails) {
        this.input = input;
        this.disk = disk;
        this.mails = mails;
        endsLinesInCr = CarriageReturns.endLines(Content.headOf(mails));
        splitter = new MboxSplitter(CarriageReturns.swappedIf(endsLinesInCr, mails));
    }

    static @Nullable MailboxFile openIfMailbox(Input input) throws IOException {
        try (InputStream in = Gzip.unpackIfPacked(input.bytes().open())) {
            if (!MboxSplitter.isMailbox(FileNames.withoutPackingSuffix(input.name()), Content.headOf(in))) {
                return null;
            }
        }
        BoundedInputStream disk = BoundedInputStream.builder()
                .setInputStream(input.bytes().open())
                .get();
        return new MailboxFile(input, disk, Gzip.unpackIfPacked(disk));
    }

    Input input() {
        return input;
    }

    long bytesReadFromDisk() {
        return disk.getCount();
    }

    /** The next mail, or null after the last. */
    @Nullable
    Document next() {
        String separator = splitter.nextMail();
        if (separator == null) {
            return null;
        }
        String name = input.name() + "#" + ++count;
        long offset = splitter.mailOffset();
        byte[] start = splitter.readUpTo(BUFFERED_MAIL_BYTES);
        splitter.skipRestOfMail();
        Input file = input;
        boolean swap = endsLinesInCr;
        Document.Original original = start.length < BUFFERED_MAIL_BYTES
                ? () -> CarriageReturns.swappedIf(swap, new ByteArrayInputStream(start))
                : () -> reopen(file, offset, separator, swap);
        try {
            Document.Builder mail = new Mail(name, separator, original).read();
            return (splitter.isCutOff() ? mail.textProblem("it is cut off where the mailbox is damaged") : mail)
                    .build();
        } catch (IOException e) {
            count--;
            rereadFailure = e;
            return null;
        }
    }

    /** Closes the file, and says what of it was lost, if anything. */
    @Nullable
    String close() {
        IOUtils.closeQuietly(mails);
        IOException failure = rereadFailure != null ? rereadFailure : splitter.failure();
        if (failure == null) {
            return null;
        }
        String cause = failure instanceof Gzip.DamagedException
                ? "its gzip data is cut off or damaged"
                : Input.reason(failure);
        return cause + ", so whatever follows mail " + count + " is lost";
    }

    private static InputStream reopen(Input file, long offset, String separator, boolean swap) throws IOException {
        InputStream in = Gzip.unpackIfPacked(file.bytes().open());
        try {
            in.skipNBytes(offset);
            MboxSplitter mail = new MboxSplitter(CarriageReturns.swappedIf(swap, in));
            if (!separator.equals(mail.nextMail())) {
                throw new IOException(file.name() + " changed while it was read. Add it again");
            }
            return CarriageReturns.swappedIf(swap, mail);
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }
}
