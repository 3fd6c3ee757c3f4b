package org.veilsearch.protocol.internal;

import java.util.List;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/**
 * One frame of a batch of documents. The sealed original follows the frame.
 *
 * @param sharedKey a {@link SharedKey} in a shareable collection; otherwise empty
 * @param tags an inbox's encrypted keywords; otherwise none
 */
public record DocumentUpload(
        String id,
        byte[] wrappedKey,
        byte[] sharedKey,
        byte[] record,
        byte[] text,
        List<byte[]> tags,
        long originalLength) {
    private static final Format FORMAT = new Format("DOUP", 1, "uploaded document");
    private static final int MAX_KEY_BYTES = 16 << 10;

    /** A keyword wrap has 40 bytes for each of up to 8,192 terms. */
    private static final int MAX_SHARED_KEY_BYTES = 336 << 10;

    public static DocumentUpload decode(byte[] frame) {
        return FORMAT.decodeWithChecksum(
                frame,
                in -> new DocumentUpload(
                        Ids.read(in),
                        in.raw(in.i32(0, MAX_KEY_BYTES)),
                        in.raw(in.i32(0, MAX_SHARED_KEY_BYTES)),
                        in.bytes(),
                        in.bytes(),
                        in.list(Limits.TAGS, Decoder::bytes),
                        in.i64(0, Long.MAX_VALUE)));
    }

    public byte[] encode() {
        return Ids.write(FORMAT.encoder(), id)
                .bytes(wrappedKey)
                .bytes(sharedKey)
                .bytes(record)
                .bytes(text)
                .list(tags, Encoder::bytes)
                .i64(originalLength)
                .finishWithChecksum();
    }
}
