package org.veilsearch.fhe;

import java.math.BigInteger;
import java.util.function.IntUnaryOperator;

/**
 * A number that fits its width, in two's complement. It may be secret, so no message shows it.
 *
 * @param bits gives a number whose lowest bit is the one at that index
 */
record PlainInteger(int width, boolean signed, IntUnaryOperator bits) {
    /** A value that fits never becomes a {@code BigInteger}, whose making branches on it. */
    static PlainInteger of(long value, int width, boolean signed) {
        requireWidth(width);
        long magnitude = signed ? value ^ (value >> 63) : value;
        if (magnitude >> Math.min(signed ? width - 1 : width, Long.SIZE - 1) != 0) {
            requireFit(BigInteger.valueOf(value), width, signed);
        }
        return new PlainInteger(width, signed, i -> (int) (value >> Math.min(i, Long.SIZE - 1)));
    }

    static PlainInteger of(BigInteger value, int width, boolean signed) {
        requireWidth(width);
        requireFit(value, width, signed);
        byte[] bigEndian = value.toByteArray();
        int fill = value.signum() >> 1;
        return new PlainInteger(
                width,
                signed,
                i -> i / Byte.SIZE < bigEndian.length
                        ? bigEndian[bigEndian.length - 1 - i / Byte.SIZE] >> (i % Byte.SIZE)
                        : fill);
    }

    static void requireWidth(int width) {
        if (width < 1) {
            throw new IllegalArgumentException("An integer has at least 1 bit, not " + width);
        }
    }

    /** 0 or 1. */
    int bit(int index) {
        return bits.applyAsInt(index) & 1;
    }

    private static void requireFit(BigInteger value, int width, boolean signed) {
        if (!signed && value.signum() < 0) {
            throw new IllegalArgumentException("The value is negative, and the integer is unsigned; use a signed one");
        }
        long needed = value.bitLength() + (signed ? 1L : 0);
        if (needed > width) {
            throw new IllegalArgumentException("The value needs %s bits%s, and does not fit in %s; give a larger width"
                    .formatted(needed, signed ? " with its sign" : "", width));
        }
    }
}
