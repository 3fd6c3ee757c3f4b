package org.veilsearch.sdk.internal.document;

import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.text.Analyser;

/** A decrypted document. Its text is empty unless it was asked for. */
public record OpenDocument(Envelope envelope, DocumentRecord record, String text, Summary.Stamp stamp) {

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
