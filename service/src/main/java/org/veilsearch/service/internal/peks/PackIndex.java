package org.veilsearch.service.internal.peks;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.service.internal.blob.Blob;

/** The document of each entry of a pack of tags, with its sequence number. */
record PackIndex(ByteBuffer entries) {
    private static final Format FORMAT = new Format("PKIX", 1, "list of a pack's documents");
    private static final int ENTRY_BYTES = Ids.BYTES + Long.BYTES;

    /** The list holds its pack's checksum, so that it cannot be taken for another's. */
    static byte[] encode(Blob pack, List<DocumentId> ids, Map<DocumentId, Long> sequences) {
        Encoder out = FORMAT.encoder().i64(pack.checksum());
        ids.forEach(id -> Ids.write(out, id.hex()).i64(sequences.getOrDefault(id, 0L)));
        return out.finishWithChecksum();
    }

    static PackIndex decode(Blob pack, byte[] encoded) {
        try {
            return FORMAT.decodeWithChecksum(encoded, in -> {
                in.require(in.i64() == pack.checksum() && in.remaining() % ENTRY_BYTES == 0, "it is another pack's");
                return new PackIndex(in.view(in.remaining()));
            });
        } catch (DamagedDataException e) {
            throw pack.damaged("the catalog's list of its documents is wrong");
        }
    }

    int size() {
        return entries.limit() / ENTRY_BYTES;
    }

    DocumentId document(int slot) {
        byte[] id = new byte[Ids.BYTES];
        entries.get(slot * ENTRY_BYTES, id);
        return new DocumentId(HexFormat.of().formatHex(id));
    }

    long sequence(int slot) {
        return entries.getLong(slot * ENTRY_BYTES + Ids.BYTES);
    }

    List<DocumentId> documents() {
        return IntStream.range(0, size()).mapToObj(this::document).toList();
    }
}
