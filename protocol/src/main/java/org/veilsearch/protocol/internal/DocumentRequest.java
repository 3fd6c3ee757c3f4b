package org.veilsearch.protocol.internal;

import java.util.List;
import org.veilsearch.core.internal.codec.Format;

/** Asks for documents' keys and records. The answer is a frame with a {@link DocumentReply} for each, in order. */
public record DocumentRequest(List<String> ids, boolean withText) {
    private static final Format FORMAT = new Format("DORQ", 1, "request for documents");

    public static DocumentRequest decode(byte[] encoded) {
        return FORMAT.decode(encoded, in -> {
            DocumentRequest request = new DocumentRequest(in.list(Ids::read), in.flag());
            in.require(request.ids.size() <= Limits.DOCUMENTS_PER_BATCH, "it names too many");
            return request;
        });
    }

    public byte[] encode() {
        return FORMAT.encoder().list(ids, Ids::write).flag(withText).finish();
    }
}
