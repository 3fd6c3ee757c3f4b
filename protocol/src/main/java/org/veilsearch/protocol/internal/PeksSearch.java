package org.veilsearch.protocol.internal;

import java.util.List;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/** The messages of an inbox's search: trapdoors, and for each the documents with a matching tag. */
public final class PeksSearch {
    private static final Format REQUEST = new Format("PSRQ", 1, "list of trapdoors");
    private static final Format REPLY = new Format("PSRP", 1, "list of matches");

    private PeksSearch() {}

    /** The service key by which a new inbox says that its tags are many-word ones. The first format has none. */
    public static byte[] manyWordMark() {
        return new byte[] {2};
    }

    public static byte[] encodeRequest(List<byte[]> trapdoors) {
        return REQUEST.encoder().list(trapdoors, Encoder::bytes).finishWithChecksum();
    }

    public static List<byte[]> decodeRequest(byte[] encoded) {
        List<byte[]> trapdoors = REQUEST.decodeWithChecksum(encoded, in -> in.list(Limits.TRAPDOORS, Decoder::bytes));
        InvalidMessageException.require(!trapdoors.isEmpty(), "A search has 1 to " + Limits.TRAPDOORS + " trapdoors");
        return trapdoors;
    }

    public static byte[] encodeReply(List<List<String>> matches) {
        return REPLY.encoder()
                .list(matches, (out, ids) -> out.list(ids, Ids::write))
                .finishWithChecksum();
    }

    public static List<List<String>> decodeReply(byte[] encoded, int trapdoors) {
        return REPLY.decodeWithChecksum(encoded, in -> {
            List<List<String>> matches = in.list(Limits.TRAPDOORS, each -> each.list(Ids::read));
            in.require(matches.size() == trapdoors, "it does not answer each trapdoor");
            return matches;
        });
    }
}
