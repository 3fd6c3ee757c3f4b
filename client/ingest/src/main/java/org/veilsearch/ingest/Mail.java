package org.veilsearch.ingest;

import java.io.IOException;
import java.time.Instant;
import java.util.Objects;
import org.veilsearch.sdk.Document;

/**
 * A mail that was taken out of a mailbox, and is not yet read.
 *
 * @param separator its {@code From } line, or empty
 */
record Mail(String name, String separator, Document.Original original) {
    Document.Builder read() throws IOException {
        // Not the file's time, which changes with each mail that arrives.
        Instant delivered = Objects.requireNonNullElse(MailDates.ofSeparator(separator), Instant.EPOCH);
        return Parse.whole(name, Content.MAIL, original)
                .describe(name, delivered)
                .original(original)
                .knownByContent();
    }
}
