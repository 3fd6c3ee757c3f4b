package org.veilsearch.search.paillier;

import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.search.ModulusSize;
import org.veilsearch.search.internal.PaillierGroup;

/**
 * Encrypts, and computes on ciphertexts, which are numbers modulo n². An encryption is (1 + n x) hᵉ for a public n-th
 * power h and a random e half as long as n, after Damgård, Jurik and Nielsen. Its table look-ups depend on e.
 */
public final class PaillierPublicKey {
    private final PaillierGroup group;

    PaillierPublicKey(PaillierGroup group) {
        this.group = group;
    }

    /** Reads what {@link #encode} wrote. */
    public static PaillierPublicKey decode(byte[] encoded) {
        return new PaillierPublicKey(PaillierGroup.decode(encoded));
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return group.encode();
    }

    /** The length of the modulus. */
    public ModulusSize size() {
        return group.size();
    }

    /** n, the modulus of the plaintexts. */
    public BigInteger modulus() {
        return group.modulus();
    }

    /** A fresh encryption. The plaintext is from 0 to below the modulus. */
    public PaillierCiphertext encrypt(BigInteger plaintext) {
        return precompute(1).encrypt(plaintext);
    }

    /** Does nearly all the work of so many encryptions, on all cores, before their plaintexts are known. */
    public Zeros precompute(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("The number of encryptions is 0 or more, not " + count);
        }
        return new Zeros(group.zeros(count, SecretBytes.random(Primitives.KEY_BYTES)));
    }

    /** Encrypts the sum of at least one ciphertext's plaintexts. */
    public PaillierCiphertext add(List<PaillierCiphertext> ciphertexts) {
        return pack(ciphertexts, 0);
    }

    /** Encrypts the sum in which each plaintext is shifted left by so many bits more than the one before it. */
    public PaillierCiphertext pack(List<PaillierCiphertext> ciphertexts, int bits) {
        if (ciphertexts.isEmpty() || bits < 0) {
            throw new IllegalArgumentException("Give at least one ciphertext, and a shift that is not negative");
        }
        return wrap(
                group.pack(ciphertexts.stream().map(each -> each.valueFor(this)).toList(), bits));
    }

    /** Encrypts the plaintext times a factor, which may be negative. */
    public PaillierCiphertext multiply(PaillierCiphertext ciphertext, BigInteger factor) {
        return wrap(group.multiply(ciphertext.valueFor(this), factor));
    }

    /**
     * Reads what {@link PaillierCiphertext#toBigInteger} gave.
     *
     * @throws org.veilsearch.core.DamagedDataException unless it is a unit modulo n². Any other number would ruin every
     *     sum that it enters, for good
     */
    public PaillierCiphertext ciphertext(BigInteger stored) {
        group.requireCiphertexts(List.of(stored));
        return wrap(stored);
    }

    private PaillierCiphertext wrap(BigInteger unit) {
        return new PaillierCiphertext(modulus(), unit);
    }

    /** Encryptions of zero, each of which serves one encryption. They are as secret as the plaintexts. Thread-safe. */
    public final class Zeros {
        private final ConcurrentLinkedQueue<BigInteger> unused;

        private Zeros(List<BigInteger> zeros) {
            this.unused = new ConcurrentLinkedQueue<>(zeros);
        }

        /** Uses up one of them, at the cost of one product. */
        public PaillierCiphertext encrypt(BigInteger plaintext) {
            if (plaintext.signum() < 0 || plaintext.compareTo(modulus()) >= 0) {
                throw new IllegalArgumentException("A plaintext is from 0 to below the modulus");
            }
            BigInteger zero = unused.poll();
            if (zero == null) {
                throw new IllegalStateException("All these encryptions of zero are used; precompute more");
            }
            return wrap(group.encrypt(plaintext, zero));
        }
    }
}
