package org.veilsearch.protocol.internal;

import java.util.List;
import org.veilsearch.core.internal.codec.Format;

/** One round of a search, for all segments at once. The answer has the same form and order. */
public record IndexRound(List<Part> parts) {
    private static final Format FORMAT = new Format("IXRD", 1, "round of a search");
    private static final int MOST_PARTS = 1 << 20;

    public static IndexRound decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(
                encoded, in -> new IndexRound(in.list(MOST_PARTS, each -> new Part(Ids.read(each), each.bytes()))));
    }

    public byte[] encode() {
        return FORMAT.encoder()
                .list(parts, (out, part) -> Ids.write(out, part.index).bytes(part.message))
                .finishWithChecksum();
    }

    /** A message to or from the index with this id. */
    public record Part(String index, byte[] message) {}
}
