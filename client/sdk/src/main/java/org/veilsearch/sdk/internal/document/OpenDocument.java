package org.veilsearch.sdk.internal.document;

import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.text.Analyser;

/**
 * A decrypted document. Its text is empty unless it was asked for.
 *
 * @param revision the row that has its record, if it was updated
 * @param textRevised whether that row has its text too
 */
public record OpenDocument(
        Envelope envelope,
        DocumentRecord record,
        String text,
        Summary.Stamp stamp,
        @Nullable DocumentId revision,
        boolean textRevised) {

    public Summary summary() {
        return record.summary();
    }

    public Summary stampedSummary() {
        return record.summary().stamped(stamp);
    }

    public PlainText plainText(Analyser analyser) {
        return new PlainText(analyser, record.metadata(), text);
    }

    /** The record and the text are plaintext. */
    @Override
    public String toString() {
        return summary().toString();
    }
}
