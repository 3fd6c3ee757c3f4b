package org.veilsearch.search.paillier;

import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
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
import org.veilsearch.search.internal.LongNumbers;

/**
 * Encrypts, and computes on ciphertexts, which are numbers modulo n². An encryption is (1 + n x) hᵉ for a public n-th
 * power h and a random e half as long as n, after Damgård, Jurik and Nielsen. Its table look-ups depend on e.
 */
public final class PaillierPublicKey {
    private static final Format FORMAT = new Format("PAPK", 1, "Paillier public key");
    private static final int TEETH = 11;
    private static final int TABLES = 8;

    private final ModulusSize size;
    private final BigInteger modulus;
    private final BigInteger square;
    private final BigInteger base;
    private final MontgomeryRing ring;
    private @Nullable FixedBase powers;

    PaillierPublicKey(ModulusSize size, BigInteger modulus, BigInteger base) {
        this.size = size;
        this.modulus = modulus;
        this.square = modulus.pow(2);
        this.base = base;
        this.ring = new MontgomeryRing(square, Kernel.active());
    }

    public static PaillierPublicKey decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, in -> {
            BigInteger modulus = LongNumbers.readModulus(in);
            ModulusSize size = ModulusSize.ofBits(modulus.bitLength());
            PaillierPublicKey key = new PaillierPublicKey(size, modulus, LongNumbers.read(in, 2 * size.bytes()));
            key.requireCiphertexts(List.of(key.base));
            return key;
        });
    }

    public byte[] encode() {
        return LongNumbers.writeModulus(FORMAT.encoder(), modulus)
                .raw(LongNumbers.toBytes(base, 2 * size.bytes()))
                .finishWithChecksum();
    }

    public ModulusSize size() {
        return size;
    }

    public BigInteger modulus() {
        return modulus;
    }

    /** The plaintext is from 0 to below the modulus. */
    public BigInteger encrypt(BigInteger plaintext) {
        return precompute(1).encrypt(plaintext);
    }

    /** Does nearly all the work of so many encryptions, on all cores, before their plaintexts are known. */
    public Zeros precompute(int count) {
        return precompute(count, SecretBytes.random(Primitives.KEY_BYTES));
    }

    /**
     * As {@link #precompute(int)}, with all randomness drawn from 32 secret bytes. Whoever has them can repeat, and so
     * read, the encryptions. Two different plaintexts under one seed show their difference.
     */
    public Zeros precompute(int count, SecretBytes seed) {
        if (seed.length() != Primitives.KEY_BYTES) {
            throw new IllegalArgumentException("A seed has " + Primitives.KEY_BYTES + " bytes, not " + seed.length());
        }
        RandomStream random = RandomStream.keyed(Primitives.deriveKey(
                seed,
                "paillier exponents",
                LongNumbers.toBytes(modulus, size.bytes()),
                LongNumbers.toBytes(base, 2 * size.bytes())));
        List<byte[]> exponents = Stream.generate(() -> random.nextBytes(size.bytes() / 2))
                .limit(count)
                .toList();
        return new Zeros(exponents.parallelStream().map(powers()::power).toList());
    }

    /** Encrypts the sum of at least one ciphertext's plaintexts. */
    public BigInteger add(List<BigInteger> ciphertexts) {
        return pack(ciphertexts, 0);
    }

    /** Encrypts the sum in which each plaintext is shifted left by so many bits more than the one before it. */
    public BigInteger pack(List<BigInteger> ciphertexts, int bits) {
        if (ciphertexts.isEmpty() || bits < 0) {
            throw new IllegalArgumentException("Give at least one ciphertext, and a shift that is not negative");
        }
        return ring.horner(ciphertexts, bits);
    }

    /** Encrypts the plaintext times a factor, which may be negative. */
    public BigInteger multiply(BigInteger ciphertext, BigInteger factor) {
        return ciphertext.modPow(factor, square);
    }

    /** Fails unless each is a unit modulo n². Any other number would ruin every sum that it enters, for good. */
    public void requireCiphertexts(List<BigInteger> values) {
        boolean reduced = values.stream().allMatch(value -> value.signum() > 0 && value.compareTo(square) < 0);
        if (!reduced || !(values.isEmpty() || add(values).gcd(modulus).equals(BigInteger.ONE))) {
            throw new DamagedDataException("A number is not a ciphertext of this Paillier key; encrypt it again");
        }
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

    /** Encryptions of zero, each of which serves one encryption. They are as secret as the plaintexts. Thread-safe. */
    public final class Zeros {
        private final ConcurrentLinkedQueue<BigInteger> unused;

        private Zeros(List<BigInteger> zeros) {
            this.unused = new ConcurrentLinkedQueue<>(zeros);
        }

        /** Costs one product. */
        public BigInteger encrypt(BigInteger plaintext) {
            if (plaintext.signum() < 0 || plaintext.compareTo(modulus) >= 0) {
                throw new IllegalArgumentException("A plaintext is from 0 to below the modulus");
            }
            BigInteger zero = unused.poll();
            if (zero == null) {
                throw new IllegalStateException("All these encryptions of zero are used; precompute more");
            }
            return add(List.of(zero, plaintext.multiply(modulus).add(BigInteger.ONE)));
        }
    }
}
