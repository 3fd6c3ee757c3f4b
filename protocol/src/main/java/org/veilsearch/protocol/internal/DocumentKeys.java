package org.veilsearch.protocol.internal;

import java.util.List;
import org.veilsearch.core.internal.codec.Format;

/** A step of a rotation: wrapped keys from the service, and for each a new {@link SharedKey}, or nothing, back to it. */
public record DocumentKeys(List<Entry> entries) {
    private static final Format FORMAT = new Format("DOKY", 1, "list of documents' keys");

    public static DocumentKeys decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(
                encoded,
                in -> new DocumentKeys(in.list(
                        Limits.DOCUMENTS_PER_BATCH, each -> new Entry(each.i64(), Ids.read(each), each.bytes()))));
    }

    public byte[] encode() {
        return FORMAT.encoder()
                .list(
                        entries,
                        (out, entry) ->
                                Ids.write(out.i64(entry.sequence), entry.id).bytes(entry.key))
                .finishWithChecksum();
    }

    public record Entry(long sequence, String id, byte[] key) {}
}
