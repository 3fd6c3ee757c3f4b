package org.veilsearch.search.paillier;

import java.math.BigInteger;
import java.util.stream.Stream;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.ring.MontgomeryRing;
import org.veilsearch.search.ModulusSize;
import org.veilsearch.search.internal.LongNumbers;
import org.veilsearch.search.internal.PaillierGroup;

/**
 * The owner's half of Paillier's scheme.
 *
 * <pre>{@code
 * PaillierPrivateKey key = PaillierPrivateKey.generate(ModulusSize.BITS_2048);
 * PaillierPublicKey open = key.publicKey();
 * key.decrypt(open.add(List.of(open.encrypt(BigInteger.TWO), open.encrypt(BigInteger.TEN))));   // 12
 * }</pre>
 */
public final class PaillierPrivateKey {
    private static final Format FORMAT = new Format("PASK", 1, "Paillier private key");

    private final PaillierPublicKey publicKey;
    private final Factor p;
    private final Factor q;
    private final BigInteger inverseOfQ;

    private PaillierPrivateKey(PaillierPublicKey publicKey, BigInteger p, BigInteger q) {
        this.publicKey = publicKey;
        this.p = new Factor(p, q);
        this.q = new Factor(q, p);
        this.inverseOfQ = q.modInverse(p);
    }

    /** The primes are as Damgård, Jurik and Nielsen need them: 3 modulo 4, with no odd factor common to p - 1 and q - 1. */
    public static PaillierPrivateKey generate(ModulusSize size) {
        BigInteger p = prime(size);
        BigInteger q;
        do {
            q = prime(size);
        } while (!p.subtract(BigInteger.ONE).gcd(q.subtract(BigInteger.ONE)).equals(BigInteger.TWO));
        BigInteger n = p.multiply(q);
        BigInteger root = LongNumbers.randomUnit(n).pow(2).negate().mod(n);
        return new PaillierPrivateKey(new PaillierPublicKey(new PaillierGroup(n, root.modPow(n, n.pow(2)))), p, q);
    }

    /** Reads what {@link #encode} wrote. */
    public static PaillierPrivateKey decode(SecretBytes encoded) {
        return FORMAT.decodeWithChecksum(encoded.expose(), in -> {
            PaillierPublicKey publicKey = PaillierPublicKey.decode(in.bytes());
            BigInteger p = LongNumbers.read(in, LongNumbers.width(publicKey.size()) / 2);
            BigInteger q = LongNumbers.read(in, LongNumbers.width(publicKey.size()) / 2);
            in.require(
                    p.multiply(q).equals(publicKey.modulus()) && p.gcd(q).equals(BigInteger.ONE),
                    "its primes do not fit");
            return new PaillierPrivateKey(publicKey, p, q);
        });
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        int bytes = LongNumbers.width(publicKey.size()) / 2;
        return FORMAT.encoder()
                .bytes(publicKey.encode())
                .raw(LongNumbers.toBytes(p.prime, bytes))
                .raw(LongNumbers.toBytes(q.prime, bytes))
                .finishSecret();
    }

    /** The half that may be published. */
    public PaillierPublicKey publicKey() {
        return publicKey;
    }

    /** The plaintext, from 0 to below the modulus. Any unit is some plaintext's ciphertext: nothing is authenticated. */
    public BigInteger decrypt(PaillierCiphertext encrypted) {
        BigInteger ciphertext = encrypted.valueFor(publicKey);
        BigInteger moduloQ = q.decrypt(ciphertext);
        return p.decrypt(ciphertext)
                .subtract(moduloQ)
                .multiply(inverseOfQ)
                .mod(p.prime)
                .multiply(q.prime)
                .add(moduloQ);
    }

    /** Its two top bits are set, so that two make a modulus of full length. */
    private static BigInteger prime(ModulusSize size) {
        int bits = size.bits() / 2;
        return Stream.generate(() -> LongNumbers.randomPrime(bits))
                .filter(prime -> prime.testBit(bits - 2) && prime.testBit(1))
                .findFirst()
                .orElseThrow();
    }

    /** Decryption modulo one prime, which is four times as fast as modulo both. */
    private static final class Factor {
        final BigInteger prime;
        final MontgomeryRing square;
        final BigInteger scale;

        Factor(BigInteger prime, BigInteger other) {
            this.prime = prime;
            this.square = new MontgomeryRing(prime.pow(2), Kernel.active());
            this.scale = other.negate().modInverse(prime);
        }

        BigInteger decrypt(BigInteger ciphertext) {
            return square.power(ciphertext, prime.subtract(BigInteger.ONE))
                    .divide(prime)
                    .multiply(scale)
                    .mod(prime);
        }
    }
}
