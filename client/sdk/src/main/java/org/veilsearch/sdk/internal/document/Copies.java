package org.veilsearch.sdk.internal.document;

import java.util.List;
import java.util.Map;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.sdk.Document;

/** Makes a stored document into one to store elsewhere, with all that its record says, under a new key and id. */
public final class Copies {
    private Copies() {}

    /** It streams the original from the service, and again during the upload if it is large. */
    public static Incoming of(OpenDocument stored, DocumentReader reader) {
        Document content = Document.named("copy")
                .text(stored.text())
                .original(() -> reader.openOriginal(stored))
                .build();
        Incoming read;
        try {
            read = Incoming.read(content, new Incoming.Circumstances(null, Map.of(), "", 0));
        } catch (NotStored e) {
            throw new DamagedDataException(e.problem());
        }
        Summary old = stored.summary();
        Summary summary = new Summary(
                read.summary().documentId(),
                old.name(),
                old.title(),
                old.date(),
                old.size(),
                old.problem(),
                old.identity(),
                old.fingerprint(),
                old.fields(),
                old.history(),
                // The owner vouches for the same sender. The receipts that explain gaps in its numbers are not copied.
                Summary.Stamp.of(
                        stored.stamp().arrivedAt(), "", stored.stamp().origin().unnumbered()));
        DocumentRecord record = new DocumentRecord(
                summary,
                stored.record().fields(),
                stored.record().keywords(),
                List.of(),
                new byte[0],
                read.offer().record().originalHash());
        Offer offer = new Offer(record, Offer.KnownBy.NOTHING, true, Map.of());
        return new Incoming(
                content,
                read.dataKey(),
                offer,
                read.held(),
                read.digest(),
                read.bytesInMemory() + 2L * record.encode().length);
    }

    /** A hash that a document shares with its copies alone. The original is left out, since a copy's record has its hash. */
    public static String likeness(OpenDocument document) {
        Encoder out = DocumentRecord.writeFields(
                document.summary().writeTo(new Encoder()), document.record().fields());
        return Pin.shortened(Primitives.sha256()
                .digest(out.list(document.record().keywords(), Encoder::string)
                        .string(document.text())
                        .finish()));
    }
}
