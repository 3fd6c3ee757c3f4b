package org.veilsearch.fhe;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/**
 * An integer under a {@link ClientKey}: unsigned, or signed in two's complement. Its width is public, and so is whether
 * it is signed. It is one ciphertext a bit, except that a fresh one of set G has up to 1,024 bits in one of 3 kB.
 */
public final class EncryptedInteger {
    private static final Format FORMAT = new Format("FHIN", 2, "list of encrypted integers");

    private final Owner owner;
    private final List<int[]> vectors;
    private final boolean signed;

    EncryptedInteger(Owner owner, List<int[]> vectors, boolean signed) {
        this.owner = owner;
        this.vectors = vectors instanceof PackedBits ? vectors : List.copyOf(vectors);
        this.signed = signed;
    }

    /** The unsigned integer with these bits, the least significant first. */
    public static EncryptedInteger of(List<EncryptedBit> bits) {
        PlainInteger.requireWidth(bits.size());
        Owner owner = bits.get(0).owner();
        return new EncryptedInteger(
                owner, bits.stream().map(bit -> bit.vectorFor(owner)).toList(), false);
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
                .list(values, (out, value) -> value.write(owner, out))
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

    /** Whether the top bit is a sign. */
    public boolean isSigned() {
        return signed;
    }

    /** The same bits, read in two's complement. */
    public EncryptedInteger asSigned() {
        return new EncryptedInteger(owner, vectors, true);
    }

    /** The same bits, read as a number that is not negative. */
    public EncryptedInteger asUnsigned() {
        return new EncryptedInteger(owner, vectors, false);
    }

    /** Drops high bits, or keeps the value in more: with copies of its sign, or with zeros, which are not secret. */
    public EncryptedInteger resize(int width) {
        PlainInteger.requireWidth(width);
        List<int[]> resized = new ArrayList<>(vectors.subList(0, Math.min(width, width())));
        int[] fill = signed ? vectors.get(width() - 1) : new int[owner.space().length()];
        resized.addAll(Collections.nCopies(width - resized.size(), fill));
        return new EncryptedInteger(owner, resized, signed);
    }

    /** The only way to the vectors, so that no operation can forget the check. */
    List<int[]> vectorsFor(Owner expected) {
        expected.requireSame(owner);
        return vectors;
    }

    private void write(Owner expected, Encoder out) {
        if (vectorsFor(expected) instanceof PackedBits packed) {
            packed.writeTo(out.flag(signed).flag(true));
        } else {
            out.flag(signed).flag(false).list(vectors, owner.space()::write);
        }
    }

    /** Version 1 has neither flag. */
    private static EncryptedInteger read(Owner owner, Decoder in) {
        boolean signed = in.version() > 1 && in.flag();
        if (in.version() > 1 && in.flag()) {
            return new EncryptedInteger(owner, PackedBits.read(owner.parameters(), in), signed);
        }
        VectorSpace space = owner.space();
        int width = in.count(space.vectorBytes());
        in.require(width > 0, "an integer has no bits");
        return new EncryptedInteger(
                owner,
                Stream.generate(() -> space.read(in, space.length()))
                        .limit(width)
                        .toList(),
                signed);
    }
}
