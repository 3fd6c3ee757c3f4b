package org.veilsearch.core.internal.codec;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Function;
import java.util.zip.CRC32C;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.SecretBytes;

/**
 * A kind of stored or sent object. Its header is four ASCII letters, the version, and the version's complement, which
 * tells a damaged version from a newer one.
 *
 * @param version the one that is written. Every earlier one is read too: see {@link Decoder#version}
 * @param description what to call the object in an error, such as "PEKS public key"
 * @param wayOut what an error advises if the object is damaged
 */
public record Format(String kind, int version, String description, String wayOut) {
    public static final int HEADER_BYTES = 6;
    public static final int CHECKSUM_BYTES = 4;

    public Format {
        if (!kind.matches("[A-Z]{4}") || version < 1 || version > 255) {
            throw new IllegalArgumentException("A format has four capital letters and a version from 1 to 255");
        }
    }

    public Format(String kind, int version, String description) {
        this(kind, version, description, "use an intact copy");
    }

    /** The same format, whose errors give other advice. */
    public Format withWayOut(String advice) {
        return new Format(kind, version, description, advice);
    }

    public byte[] header() {
        return header(version);
    }

    /** The header of version 1, which never changes. Derivations and associated data take this, and not the header. */
    public byte[] label() {
        return header(1);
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
        return toEnd(open(bytes), body);
    }

    /** Reads fields that have no header of their own, since they are part of a larger object of this kind. */
    public <T> T decodeFields(byte[] bytes, Function<Decoder, T> body) {
        return toEnd(new Decoder(this, version, ByteBuffer.wrap(bytes)), body);
    }

    private static <T> T toEnd(Decoder in, Function<Decoder, T> body) {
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

    /** Encodes a key that is one secret of 32 bytes. */
    public SecretBytes encodeSecret(SecretBytes secret) {
        return encoder().secret(secret).finishSecret();
    }

    /** Reads what {@link #encodeSecret} wrote. */
    public SecretBytes decodeSecret(SecretBytes encoded) {
        return decodeWithChecksum(encoded.expose(), Decoder::secret);
    }

    public DamagedDataException damaged(String problem) {
        return new DamagedDataException("The " + description + " is damaged: " + problem + "; " + wayOut);
    }

    NewerFormatException newer(String feature) {
        return new NewerFormatException("The " + description + " has " + feature + "; upgrade Veilsearch");
    }

    static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    private byte[] header(int number) {
        byte[] header = Arrays.copyOf(kind.getBytes(StandardCharsets.US_ASCII), HEADER_BYTES);
        header[4] = (byte) number;
        header[5] = (byte) ~number;
        return header;
    }

    private Decoder open(ByteBuffer bytes) {
        ByteBuffer all = bytes.slice();
        Decoder header = new Decoder(this, version, all);
        header.require(isKindOf(header.raw(4)), "it does not start as one should");
        int found = header.u8();
        header.require((found ^ header.u8()) == 0xff && found >= 1, "its version is unreadable");
        if (found > version) {
            throw newer("format version " + found + ", and this release reads up to " + version);
        }
        return new Decoder(this, found, all);
    }
}
