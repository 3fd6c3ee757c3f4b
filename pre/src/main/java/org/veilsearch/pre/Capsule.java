package org.veilsearch.pre;

import java.security.MessageDigest;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/**
 * The encryption of a full-length random message, whose hash is a key. It names the key that opens it, counts its hops,
 * and carries another hash of the message, so that a failed decryption is noticed. That hash is the same after every hop.
 */
public final class Capsule {
    private static final Format FORMAT = new Format("RECP", 1, "capsule");
    private static final int CHECK_BYTES = 16;

    final long[] ciphertext;
    private final Scheme scheme;
    private final long addressee;
    private final int hops;
    private final byte[] check;

    private Capsule(Scheme scheme, long addressee, int hops, byte[] check, long[] ciphertext) {
        this.scheme = scheme;
        this.addressee = addressee;
        this.hops = hops;
        this.check = check;
        this.ciphertext = ciphertext;
    }

    static Encapsulation around(Scheme scheme, long addressee, long[] message, long[] ciphertext) {
        byte[] digest = digest(scheme, message);
        return new Encapsulation(key(digest), new Capsule(scheme, addressee, 0, check(digest), ciphertext));
    }

    /** Reads what {@link #encode} wrote. */
    public static Capsule decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, in -> {
            Scheme scheme = Scheme.read(in);
            return new Capsule(
                    scheme, in.i64(), in.i32(0, scheme.set.hopLimit()), in.raw(CHECK_BYTES), scheme.ring.read(in));
        });
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        Encoder out =
                scheme.set.writeTo(FORMAT.encoder()).i64(addressee).i32(hops).raw(check);
        return scheme.ring.write(out, ciphertext).finishWithChecksum();
    }

    /** How often it has been re-encrypted. */
    public int hops() {
        return hops;
    }

    /** Whether it claims to be for this key. */
    public boolean isFor(PrePublicKey key) {
        return scheme.set == key.scheme.set && addressee == key.id;
    }

    void requireAddressee(Scheme expected, long key) {
        expected.set.requireSameAs(scheme.set);
        if (addressee != key) {
            throw new WrongKeyException("The capsule is for another key; use that key, or have it re-encrypted");
        }
    }

    Capsule afterHop(long newAddressee, UnaryOperator<long[]> reEncrypt) {
        if (hops >= scheme.set.hopLimit()) {
            throw new VeilsearchException(
                    "The set %s allows %s hops, after which a capsule may not open; make a new capsule, or use the set %s"
                            .formatted(scheme.set, scheme.set.hopLimit(), PreParameters.N1024));
        }
        return new Capsule(scheme, newAddressee, hops + 1, check, reEncrypt.apply(ciphertext));
    }

    SecretBytes keyOf(long[] decrypted) {
        byte[] digest = digest(scheme, decrypted);
        if (!MessageDigest.isEqual(check, check(digest))) {
            throw FORMAT.damaged("it does not decrypt to what was encrypted");
        }
        return key(digest);
    }

    private static byte[] digest(Scheme scheme, long[] message) {
        byte[] digits = new byte[message.length];
        for (int i = 0; i < digits.length; i++) {
            digits[i] = (byte) message[i];
        }
        MessageDigest hash = Primitives.sha256();
        hash.update(scheme.set.writeTo(new Encoder().raw(FORMAT.label())).finish());
        return hash.digest(digits);
    }

    private static SecretBytes key(byte[] digest) {
        return Primitives.deriveKey(SecretBytes.copyOf(digest), "capsule key");
    }

    private static byte[] check(byte[] digest) {
        return Arrays.copyOf(Primitives.prf(SecretBytes.copyOf(digest), "capsule check"), CHECK_BYTES);
    }
}
