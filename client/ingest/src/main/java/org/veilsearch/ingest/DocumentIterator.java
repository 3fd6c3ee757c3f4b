package org.veilsearch.ingest;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Document;

/** Reads one input after another, and accounts to the listener for each of them. */
final class DocumentIterator implements Iterator<Document> {
    private final Iterator<Input> inputs;
    private final Ingest.Listener listener;
    private final Consumer<Omission> unread;
    private @Nullable MailboxFile mailbox;
    private @Nullable Document ready;
    private long reportedBytes;

    DocumentIterator(Iterator<Input> inputs, Ingest.Listener listener, Consumer<Omission> unread) {
        this.unread = unread;
        this.inputs = inputs;
        this.listener = listener;
    }

    @Override
    public boolean hasNext() {
        while (ready == null) {
            if (mailbox != null) {
                ready = nextMail(mailbox);
            } else if (inputs.hasNext()) {
                ready = start(inputs.next());
            } else {
                return false;
            }
        }
        return true;
    }

    @Override
    public Document next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Document document = Objects.requireNonNull(ready);
        ready = null;
        return document;
    }

    private @Nullable Document start(Input input) {
        reportedBytes = 0;
        listener.reading(input.name());
        Document document = null;
        try {
            mailbox = input.isInMaildir() ? null : MailboxFile.openIfMailbox(input);
            if (mailbox != null) {
                return null;
            }
            document = input.path() == null ? readBytes(input) : readFile(input, input.path());
        } catch (IOException e) {
            skip(input, Input.reason(e));
        }
        reportUpTo(input.sizeBytes());
        return document;
    }

    private @Nullable Document nextMail(MailboxFile open) {
        Input input = open.input();
        Document mail = open.next();
        if (mail != null) {
            reportUpTo(Math.min(open.bytesReadFromDisk(), input.sizeBytes()));
            return mail;
        }
        mailbox = null;
        String loss = open.close();
        if (loss != null) {
            skip(input, loss);
        }
        reportUpTo(input.sizeBytes());
        return null;
    }

    private void reportUpTo(long bytes) {
        if (bytes > reportedBytes) {
            listener.bytesRead(bytes - reportedBytes);
            reportedBytes = bytes;
        }
    }

    private static Document readBytes(Input input) throws IOException {
        Extraction extraction = new Extraction();
        try (InputStream in = input.bytes().open()) {
            Formats.read(Content.named(input.name(), in), extraction);
        }
        return extraction
                .describe(input.name(), Instant.now())
                .original(input.bytes())
                .build();
    }

    private static Document readFile(Input input, Path file) throws IOException {
        Instant modified = Files.getLastModifiedTime(file).toInstant();
        Extraction extraction = new Extraction();
        boolean isMail;
        try (InputStream in = new BufferedInputStream(input.bytes().open())) {
            // Some programs name a Maildir's mail freely, but it still has the header of delivered mail.
            isMail = input.isInMaildir()
                    || (Maildir.isPlaceOfMail(file) && MailHeader.looksLikeMail(Content.headOf(in)));
            Formats.read(new Content(input.name(), isMail ? Content.MAIL : "", null, in, file), extraction);
        }
        Document.Builder document = extraction.describe(input.name(), modified).original(input.bytes());
        return (isMail ? document.knownByContent() : document.source(FileNames.source(file))).build();
    }

    private void skip(Input input, String reason) {
        listener.skipped(input.name(), reason);
        if (input.path() != null) {
            unread.accept(new Omission(input.name(), input.path(), Omission.Cause.UNREADABLE, reason));
        }
    }
}
