package org.veilsearch.search.internal;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.util.BigIntegers;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.search.ModulusSize;

/** Unsigned numbers of a fixed width. */
public final class LongNumbers {
    private static final SecureRandom RANDOM = new SecureRandom();

    private LongNumbers() {}

    /** The bytes of a modulus. */
    public static int width(ModulusSize size) {
        return size.bits() / Byte.SIZE;
    }

    public static byte[] toBytes(BigInteger value, int width) {
        return BigIntegers.asUnsignedByteArray(width, value);
    }

    public static BigInteger read(Decoder in, int width) {
        return new BigInteger(1, in.raw(width));
    }

    public static List<BigInteger> read(Decoder in, int width, int count) {
        return Stream.generate(() -> read(in, width)).limit(count).toList();
    }

    public static Encoder write(Encoder out, int width, List<BigInteger> values) {
        values.forEach(value -> out.raw(toBytes(value, width)));
        return out;
    }

    /** Reads a size, and then an odd modulus of exactly that size. Any other size is refused before it costs anything. */
    public static BigInteger readModulus(Decoder in) {
        int bits = in.i32();
        in.require(
                Arrays.stream(ModulusSize.values()).anyMatch(size -> size.bits() == bits),
                "its modulus does not have 1024, 2048 or 3072 bits");
        BigInteger modulus = read(in, bits / Byte.SIZE);
        in.require(modulus.bitLength() == bits && modulus.testBit(0), "its modulus is even or too short");
        return modulus;
    }

    public static Encoder writeModulus(Encoder out, BigInteger modulus) {
        return out.i32(modulus.bitLength()).raw(toBytes(modulus, modulus.bitLength() / Byte.SIZE));
    }

    /** Uniform from the first to the second, both included. */
    public static BigInteger random(BigInteger least, BigInteger most) {
        return BigIntegers.createRandomInRange(least, most, RANDOM);
    }

    public static BigInteger randomPrime(int bits) {
        return BigInteger.probablePrime(bits, RANDOM);
    }

    public static BigInteger randomUnit(BigInteger modulus) {
        return Stream.generate(() -> random(BigInteger.TWO, modulus.subtract(BigInteger.TWO)))
                .filter(value -> value.gcd(modulus).equals(BigInteger.ONE))
                .findFirst()
                .orElseThrow();
    }
}
