package org.veilsearch.sdk.internal.document;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;

/**
 * What adds and updates have noted of a document.
 *
 * @param version 1, and one more for each update
 * @param readAt when the add that last changed it began to read it, in microseconds since 1970; 0 if that is not known
 * @param label a keyed hash of what that add said of it beside its {@link Fingerprint}; 0 if that is not known
 * @param sealedSource its source as {@link Sources} seals it, or empty
 * @param tags the fields that an update or an add's options gave it, and that its successor inherits
 */
public record History(long version, long readAt, long label, String sealedSource, List<String> tags) {
    /** That of a sender's document, and of one from before histories were kept. */
    public static final History NONE = new History(1, 0, 0, "", List.of());

    static History read(Decoder in) {
        return new History(
                in.i64(1, Long.MAX_VALUE / 2),
                in.i64(),
                in.i64(),
                HexFormat.of().formatHex(in.bytes()),
                in.list(Decoder::string));
    }

    Encoder writeTo(Encoder out) {
        return out.i64(version)
                .i64(readAt)
                .i64(label)
                .bytes(HexFormat.of().parseHex(sealedSource))
                .list(tags, Encoder::string);
    }

    public static long now() {
        return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    }

    /** Whether this was read while the other's add was under way. A time in the future comes of a wrong clock, and does not count. */
    public boolean overtook(History other) {
        return readAt > other.readAt && readAt <= now();
    }
}
