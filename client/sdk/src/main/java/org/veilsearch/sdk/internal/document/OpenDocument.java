package org.veilsearch.sdk.internal.document;

import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.text.Analyser;

/** A decrypted document. Its text is empty unless it was asked for. */
public final class OpenDocument {
    private final Envelope envelope;
    private final DocumentRecord record;
    private final String text;
    private final Summary.Stamp stamp;

    OpenDocument(Envelope envelope, DocumentRecord record, String text, Summary.Stamp stamp) {
        this.envelope = envelope;
        this.record = record;
        this.text = text;
        this.stamp = stamp;
    }

    public DocumentRecord record() {
        return record;
    }

    public Summary summary() {
        return record.summary();
    }

    public Summary stampedSummary() {
        return record.summary().stamped(stamp);
    }

    public String text() {
        return text;
    }

    public PlainText plainText(Analyser analyser) {
        return new PlainText(analyser, record.metadata(), text);
    }

    Envelope envelope() {
        return envelope;
    }
}
