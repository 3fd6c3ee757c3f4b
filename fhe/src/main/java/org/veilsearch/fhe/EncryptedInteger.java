package org.veilsearch.fhe;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Format;

/** An unsigned integer under a {@link ClientKey}, one ciphertext a bit. Its width is public. */
public final class EncryptedInteger {
    private static final Format FORMAT = new Format("FHIN", 1, "list of encrypted integers");

    private final Owner owner;
    private final List<int[]> vectors;

    EncryptedInteger(Owner owner, List<int[]> vectors) {
        this.owner = owner;
        this.vectors = List.copyOf(vectors);
    }

    /** The integer with these bits, the least significant first. */
    public static EncryptedInteger of(List<EncryptedBit> bits) {
        requireWidth(bits.size());
        Owner owner = bits.get(0).owner();
        return new EncryptedInteger(
                owner, bits.stream().map(bit -> bit.vectorFor(owner)).toList());
    }

    /** Reads an encoding of exactly one integer. */
    public static EncryptedInteger decode(byte[] encoded) {
        List<EncryptedInteger> values = decodeAll(encoded);
        if (values.size() != 1) {
            throw new VeilsearchException("The bytes hold " + values.size() + " encrypted integers; use decodeAll");
        }
        return values.get(0);
    }

    /** Reads what {@link #encodeAll} or {@link #encode} wrote. */
    public static List<EncryptedInteger> decodeAll(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, in -> {
            Owner owner = Owner.read(in);
            List<EncryptedInteger> values = in.list(item -> read(owner, item));
            in.require(!values.isEmpty(), "it is empty");
            return values;
        });
    }

    /** One encoding of one or more integers of the same key. */
    public static byte[] encodeAll(List<EncryptedInteger> values) {
        if (values.isEmpty()) {
            throw new IllegalArgumentException("There must be at least one integer to encode");
        }
        Owner owner = values.get(0).owner;
        return owner.writeTo(FORMAT.encoder())
                .list(values, (out, value) -> out.list(value.vectorsFor(owner), owner.space()::write))
                .finishWithChecksum();
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return encodeAll(List.of(this));
    }

    /** The number of bits. */
    public int width() {
        return vectors.size();
    }

    /** Bit 0 is the least significant. */
    public EncryptedBit bit(int index) {
        return new EncryptedBit(owner, vectors.get(index));
    }

    /** Drops high bits, or adds zeros above them. Added zeros are not secret. */
    public EncryptedInteger resize(int width) {
        requireWidth(width);
        List<int[]> resized = new ArrayList<>(vectors.subList(0, Math.min(width, width())));
        resized.addAll(Collections.nCopies(
                width - resized.size(), new int[owner.space().length()]));
        return new EncryptedInteger(owner, resized);
    }

    /** The only way to the vectors, so that no operation can forget the check. */
    List<int[]> vectorsFor(Owner expected) {
        expected.requireSame(owner);
        return vectors;
    }

    /** The messages leave the value out, since it may be secret. */
    static void requireFit(BigInteger value, int width) {
        requireWidth(width);
        if (value.signum() < 0) {
            throw new IllegalArgumentException("The value is negative, and encrypted integers are unsigned");
        }
        if (value.bitLength() > width) {
            throw new IllegalArgumentException("The value needs %s bits, and does not fit in %s; give a larger width"
                    .formatted(value.bitLength(), width));
        }
    }

    /** A value that fits never becomes a {@code BigInteger}, whose making branches on it. */
    static void requireFit(long value, int width) {
        requireWidth(width);
        if (value >> Math.min(width, Long.SIZE - 1) != 0) {
            requireFit(BigInteger.valueOf(value), width);
        }
    }

    private static void requireWidth(int width) {
        if (width < 1) {
            throw new IllegalArgumentException("An integer has at least 1 bit, not " + width);
        }
    }

    private static EncryptedInteger read(Owner owner, Decoder in) {
        VectorSpace space = owner.space();
        int width = in.count(space.vectorBytes());
        in.require(width > 0, "an integer has no bits");
        return new EncryptedInteger(
                owner,
                Stream.generate(() -> space.read(in, space.length()))
                        .limit(width)
                        .toList());
    }
}
