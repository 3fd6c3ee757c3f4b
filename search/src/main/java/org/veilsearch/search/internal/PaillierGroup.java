package org.veilsearch.search.internal;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.ring.FixedBase;
import org.veilsearch.core.internal.ring.MontgomeryRing;
import org.veilsearch.search.ModulusSize;

/** The arithmetic and the encoding of a Paillier public key, with the seeded encryption that only an audit may use. */
public final class PaillierGroup {
    private static final Format FORMAT = new Format("PAPK", 1, "Paillier public key");
    private static final int TEETH = 11;
    private static final int TABLES = 8;

    private final ModulusSize size;
    private final BigInteger modulus;
    private final BigInteger square;
    private final BigInteger base;
    private final MontgomeryRing ring;
    private @Nullable FixedBase powers;

    public PaillierGroup(BigInteger modulus, BigInteger base) {
        this.size = ModulusSize.ofBits(modulus.bitLength());
        this.modulus = modulus;
        this.square = modulus.pow(2);
        this.base = base;
        this.ring = new MontgomeryRing(square, Kernel.active());
    }

    public static PaillierGroup decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, in -> {
            BigInteger modulus = LongNumbers.readModulus(in);
            PaillierGroup group = new PaillierGroup(modulus, LongNumbers.read(in, 2 * modulus.bitLength() / Byte.SIZE));
            group.requireCiphertexts(List.of(group.base));
            return group;
        });
    }

    public byte[] encode() {
        return LongNumbers.writeModulus(FORMAT.encoder(), modulus)
                .raw(baseBytes())
                .finishWithChecksum();
    }

    public ModulusSize size() {
        return size;
    }

    public BigInteger modulus() {
        return modulus;
    }

    /**
     * Encryptions of zero, on all cores. Whoever has the seed can repeat, and so read, the encryptions that are made from
     * them. Two different plaintexts under one seed show their difference.
     */
    public List<BigInteger> zeros(int count, SecretBytes seed) {
        int width = LongNumbers.width(size);
        RandomStream random = RandomStream.keyed(
                Primitives.deriveKey(seed, "paillier exponents", LongNumbers.toBytes(modulus, width), baseBytes()));
        List<byte[]> exponents =
                Stream.generate(() -> random.nextBytes(width / 2)).limit(count).toList();
        return exponents.parallelStream().map(powers()::power).toList();
    }

    /** The zero must serve no other plaintext. */
    public BigInteger encrypt(BigInteger plaintext, BigInteger zero) {
        return pack(List.of(zero, plaintext.multiply(modulus).add(BigInteger.ONE)), 0);
    }

    public BigInteger pack(List<BigInteger> ciphertexts, int bits) {
        requireReduced(ciphertexts);
        return ring.horner(ciphertexts, bits);
    }

    public BigInteger multiply(BigInteger ciphertext, BigInteger factor) {
        requireReduced(List.of(ciphertext));
        try {
            return ring.power(ciphertext, factor);
        } catch (ArithmeticException noInverse) {
            throw notACiphertext();
        }
    }

    public void requireCiphertexts(List<BigInteger> values) {
        if (!values.isEmpty() && !pack(values, 0).gcd(modulus).equals(BigInteger.ONE)) {
            throw notACiphertext();
        }
    }

    private void requireReduced(List<BigInteger> values) {
        for (BigInteger value : values) {
            if (value.signum() <= 0 || value.compareTo(square) >= 0) {
                throw notACiphertext();
            }
        }
    }

    private static DamagedDataException notACiphertext() {
        return new DamagedDataException("A number is not a ciphertext of this Paillier key; encrypt it again");
    }

    private byte[] baseBytes() {
        return LongNumbers.toBytes(base, 2 * LongNumbers.width(size));
    }

    /** Built on first use, since a server never encrypts. A thread that waits here must not hold up the builders' pool. */
    private FixedBase powers() {
        synchronized (this) {
            if (powers != null) {
                return powers;
            }
        }
        FixedBase built = new FixedBase(ring, base, size.bits() / 2, TEETH, TABLES);
        synchronized (this) {
            powers = built;
        }
        return built;
    }
}
