package org.veilsearch.core.internal.codec;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Function;
import java.util.zip.CRC32C;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;

/**
 * A kind of stored or sent object. Its header is four ASCII letters, the version, and the version's complement, which
 * tells a damaged version from a newer one.
 *
 * @param description what to call the object in an error, such as "PEKS public key"
 */
public record Format(String kind, int version, String description) {
    public static final int HEADER_BYTES = 6;
    public static final int CHECKSUM_BYTES = 4;

    public Format {
        if (!kind.matches("[A-Z]{4}") || version < 1 || version > 255) {
            throw new IllegalArgumentException("A format has four capital letters and a version from 1 to 255");
        }
    }

    public byte[] header() {
        byte[] header = Arrays.copyOf(kind.getBytes(StandardCharsets.US_ASCII), HEADER_BYTES);
        header[4] = (byte) version;
        header[5] = (byte) ~version;
        return header;
    }

    /** Whether the bytes start as this kind does, in any version. */
    public boolean isKindOf(byte[] bytes) {
        return bytes.length >= 4 && Arrays.equals(bytes, 0, 4, header(), 0, 4);
    }

    /** An encoder that has written the header. */
    public Encoder encoder() {
        return new Encoder().raw(header());
    }

    /** Reads a whole object: the header, then the body, then nothing more. */
    public <T> T decode(byte[] bytes, Function<Decoder, T> body) {
        return decode(ByteBuffer.wrap(bytes), body);
    }

    public <T> T decode(ByteBuffer bytes, Function<Decoder, T> body) {
        Decoder in = open(bytes);
        T value = body.apply(in);
        in.require(in.remaining() == 0, "it has bytes after its end");
        return value;
    }

    /** Reads what {@link Encoder#finishWithChecksum} wrote. */
    public <T> T decodeWithChecksum(byte[] bytes, Function<Decoder, T> body) {
        Decoder in = open(ByteBuffer.wrap(bytes));
        in.require(in.remaining() >= CHECKSUM_BYTES, "it is cut short");
        int length = bytes.length - CHECKSUM_BYTES;
        in.require(ByteBuffer.wrap(bytes).getInt(length) == checksum(bytes, length), "its checksum is wrong");
        return decode(ByteBuffer.wrap(bytes, 0, length), body);
    }

    public DamagedDataException damaged(String problem) {
        return new DamagedDataException("The " + description + " is damaged: " + problem + "; use an intact copy");
    }

    static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    private Decoder open(ByteBuffer bytes) {
        Decoder in = new Decoder(this, bytes.slice());
        in.require(Arrays.equals(in.raw(4), 0, 4, header(), 0, 4), "it does not start as one should");
        int found = in.u8();
        in.require((found ^ in.u8()) == 0xff && found >= version, "its version is unreadable");
        if (found > version) {
            throw new NewerFormatException(
                    "The %s has format version %d, and this release reads up to %d; upgrade Veilsearch"
                            .formatted(description, found, version));
        }
        return in;
    }
}
