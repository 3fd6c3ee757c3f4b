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
    private @Nullable OpenFile file;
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
            } else if (file != null) {
                ready = nextOf(file);
            } else if (inputs.hasNext()) {
                start(inputs.next());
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

    private void start(Input input) {
        reportedBytes = 0;
        listener.reading(input.name());
        try {
            mailbox = input.isInMaildir() ? null : MailboxFile.openIfMailbox(input);
            if (mailbox == null) {
                Path path = input.path();
                Instant modified = path == null
                        ? Objects.requireNonNull(input.date())
                        : Files.getLastModifiedTime(path).toInstant();
                boolean isMail =
                        input.isInMaildir() || (path != null && Maildir.isPlaceOfMail(path) && looksLikeMail(input));
                Parse parse = new Parse(input.name(), isMail ? Content.MAIL : "", input.bytes(), path, true);
                file = new OpenFile(input, modified, isMail, parse);
            }
        } catch (IOException e) {
            skip(input, Input.reason(e));
            reportUpTo(input.sizeBytes());
        }
    }

    /** Some programs name a Maildir's mail freely, but it still has the header of delivered mail. */
    private static boolean looksLikeMail(Input input) throws IOException {
        try (InputStream in = new BufferedInputStream(input.bytes().open())) {
            return MailHeader.looksLikeMail(Content.headOf(in));
        }
    }

    /** The mails within a file come first, and then the file itself. */
    private @Nullable Document nextOf(OpenFile open) {
        Input input = open.input();
        Document document = null;
        try {
            Mail mail = open.parse().nextMail();
            if (mail != null) {
                return mail.read().build();
            }
            Document.Builder read = open.parse()
                    .result()
                    .describe(input.name(), open.modified())
                    .original(input.bytes());
            if (open.isMail()) {
                read.knownByContent();
            } else if (input.path() != null) {
                read.source(FileNames.source(input.path()));
            }
            document = read.build();
        } catch (IOException e) {
            skip(input, Input.reason(e));
        }
        file = null;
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

    private void skip(Input input, String reason) {
        listener.skipped(input.name(), reason);
        if (input.path() != null) {
            unread.accept(new Omission(input.name(), input.path(), Omission.Cause.UNREADABLE, reason));
        }
    }

    private record OpenFile(Input input, Instant modified, boolean isMail, Parse parse) {}
}
