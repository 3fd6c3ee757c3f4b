package org.veilsearch.sdk.internal.document;

import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;

/**
 * A document's changed record. The service stores it as it does a document, under a new key and id, with an empty original.
 *
 * @param hasText whether its own text stands for the document's, which is so once the original has been read again
 */
public record Revision(DocumentRecord record, boolean hasText, String text) {
    static Revision read(Decoder in, String text) {
        DocumentId document = new DocumentId(Ids.read(in));
        boolean hasText = in.flag();
        return new Revision(DocumentRecord.read(document, in), hasText, text);
    }

    void writeTo(Encoder out) {
        Ids.write(out, record.summary().id()).flag(hasText).raw(record.encode());
    }

    /** The record and the text are plaintext. */
    @Override
    public String toString() {
        return record.toString();
    }
}
