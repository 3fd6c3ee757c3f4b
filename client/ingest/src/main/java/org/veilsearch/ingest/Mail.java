package org.veilsearch.ingest;

import java.io.DataInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.Objects;
import org.apache.commons.io.input.BoundedInputStream;
import org.veilsearch.sdk.Document;

/**
 * A mail that was taken out of a mailbox, and is not yet read.
 *
 * @param separator its {@code From } line, or empty
 */
record Mail(String name, String separator, Document.Original original) {
    /** Takes in a mail that a parser process has found in the named container. */
    static Mail receive(String container, DataInputStream in) throws IOException {
        String place = Reading.readText(in);
        String separator = Reading.readText(in);
        int length = Reading.readLength(in);
        BoundedInputStream bytes = BoundedInputStream.builder()
                .setInputStream(in)
                .setMaxCount(length)
                .get();
        Mail mail = new Mail(container + "#" + place, separator, Document.Original.of(bytes));
        if (bytes.getCount() < length) {
            throw new IOException("the parser ended within a mail");
        }
        return mail;
    }

    Document.Builder read() throws IOException {
        // Not the file's time, which changes with each mail that arrives.
        Instant delivered = Objects.requireNonNullElse(MailDates.ofSeparator(separator), Instant.EPOCH);
        return Parse.whole(name, Content.MAIL, original)
                .describe(name, delivered)
                .original(original)
                .knownByContent();
    }
}
