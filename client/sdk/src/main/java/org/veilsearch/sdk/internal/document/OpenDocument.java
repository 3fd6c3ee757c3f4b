package org.veilsearch.sdk.internal.document;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.SentBy;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Metadata;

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
        boolean textRevised,
        Binding binding) {

    public Summary summary() {
        return record.summary();
    }

    /** Its summary in an inbox. What an invitation sent could claim the identity or source of one of the owner's documents. */
    public Summary stampedSummary() {
        Summary summary = record.summary();
        Summary stamped = summary.with(StampFields.without(summary.fields()), summary.history())
                .withStamp(stamp);
        return stamp.sentBy() == SentBy.INVITATION ? stamped.unrecognised() : stamped;
    }

    /** What can be searched in it in an inbox, where only its stamp says who sent it. */
    public Metadata stampedMetadata(Analyser analyser) {
        Metadata given = record.metadata();
        return new Metadata(
                given.name(),
                given.title(),
                given.date(),
                StampFields.with(given.fields(), stamp),
                StampFields.disarm(given.keywords(), analyser));
    }

    /** What a new wrap of its key is made from. */
    public DocumentWrap.Subject subject() {
        return new DocumentWrap.Subject(
                envelope.dataKey(), envelope.context(), binding.sealedRecord(), record.tagged(), stamp.origin());
    }

    /** The same with another record, beside the same text and original. Only for a document that has {@link Seals}. */
    public DocumentWrap.Subject subjectWith(DocumentRecord changed) {
        byte[] sealed = envelope.sealRecord(changed, requireNonNull(binding.seals()));
        return new DocumentWrap.Subject(
                envelope.dataKey(), envelope.context(), sealed, changed.tagged(), stamp.origin());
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
