package org.veilsearch.protocol.internal;

import java.util.List;
import org.veilsearch.core.internal.codec.Format;

/** Asks for documents' keys and records. The answer is a frame with a {@link DocumentReply} for each, in order. */
public record DocumentRequest(List<String> ids, boolean withText) {
    private static final Format FORMAT = new Format("DORQ", 1, "request for documents");

    public static DocumentRequest decode(byte[] encoded) {
        return FORMAT.decode(
                encoded, in -> new DocumentRequest(in.list(Limits.DOCUMENTS_PER_BATCH, Ids::read), in.flag()));
    }

    public byte[] encode() {
        return FORMAT.encoder().list(ids, Ids::write).flag(withText).finish();
    }
}
