package org.veilsearch.sdk.internal.segment;

import java.security.MessageDigest;
import java.util.HexFormat;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.ObjectId;

/**
 * One object of a segment, as the signed manifest names it.
 *
 * @param length in bytes; 0 in a segment of the first format, which did not record it
 * @param digest its SHA-256 in hex; empty where the first format did not record it
 */
public record StoredObject(ObjectId id, long length, String digest) {
    static StoredObject read(Decoder in) {
        return new StoredObject(
                new ObjectId(Ids.read(in)),
                in.i64(0, Integer.MAX_VALUE),
                HexFormat.of().formatHex(in.bytes()));
    }

    void writeTo(Encoder out) {
        Ids.write(out, id.hex()).i64(length).bytes(HexFormat.of().parseHex(digest));
    }

    boolean hasDigest(MessageDigest hashed) {
        return HexFormat.of().formatHex(hashed.digest()).equals(digest);
    }
}
