package org.veilsearch.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Document;

/** Reads one input after another, and accounts to the listener for each of them. */
final class DocumentIterator implements Iterator<Document> {
    private final Iterator<Input> inputs;
    private final Ingest.Listener listener;
    private @Nullable MailboxFile mailbox;
    private @Nullable Document ready;
    private long reportedBytes;

    DocumentIterator(Iterator<Input> inputs, Ingest.Listener listener) {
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
        if (input.skipReason() != null) {
            listener.skipped(input.name(), input.skipReason());
            return null;
        }
        Document document = null;
        try {
            Path file = input.path() == null ? null : input.path().toRealPath();
            boolean inMaildir = file != null && isInMaildir(file);
            mailbox = inMaildir ? null : MailboxFile.openIfMailbox(input);
            if (mailbox != null) {
                return null;
            }
            document = file == null ? readBytes(input) : readFile(input.name(), file, inMaildir);
        } catch (IOException e) {
            listener.skipped(input.name(), Input.reason(e));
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
            listener.skipped(input.name(), loss);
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

    private static Document readFile(String name, Path file, boolean inMaildir) throws IOException {
        Instant modified = Files.getLastModifiedTime(file).toInstant();
        Extraction extraction = new Extraction();
        try (InputStream in = Files.newInputStream(file)) {
            Formats.read(new Content(name, inMaildir ? Content.MAIL : "", null, in, file), extraction);
        }
        Document.Builder document = extraction.describe(name, modified).original(file);
        return (inMaildir ? document.knownByContent() : document.source(FileNames.source(file))).build();
    }

    private static boolean isInMaildir(Path file) {
        Path folder = file.getParent();
        return folder != null
                && (folder.endsWith("cur") || folder.endsWith("new"))
                // Copies often lose the empty folders, so two of the three are enough.
                && Stream.of("cur", "new", "tmp")
                                .filter(name -> Files.isDirectory(folder.resolveSibling(name)))
                                .count()
                        >= 2;
    }
}
