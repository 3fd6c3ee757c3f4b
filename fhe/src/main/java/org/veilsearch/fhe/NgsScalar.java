package org.veilsearch.fhe;

import static org.veilsearch.fhe.NgsRing.NARROW;

import java.util.Arrays;
import org.veilsearch.core.internal.codec.Format;

/** An NGS scalar ciphertext: one ring element, which hides a polynomial modulo X^1024 + 1 and 4. */
public final class NgsScalar {
    private static final Format FORMAT = new Format("NGSS", 1, "NGS scalar ciphertext");

    private final KeyId keyId;
    private final int[] coefficients;

    NgsScalar(KeyId keyId, int[] coefficients) {
        this.keyId = keyId;
        this.coefficients = coefficients;
    }

    /** Reads what {@link #encode} wrote. */
    public static NgsScalar decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, in -> new NgsScalar(KeyId.read(in), NARROW.read(in)));
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return NARROW.write(keyId.writeTo(FORMAT.encoder()), coefficients).finishWithChecksum();
    }

    /** Adds the messages modulo 4. Their noise adds up too. */
    public NgsScalar add(NgsScalar other) {
        return plusMultiple(1, other);
    }

    /** Subtracts the messages modulo 4. Their noise adds up. */
    public NgsScalar subtract(NgsScalar other) {
        return plusMultiple(-1, other);
    }

    /** Multiplies the message by X^exponent, which adds no noise. The exponent may be negative. */
    public NgsScalar rotate(int exponent) {
        return new NgsScalar(keyId, NARROW.rotate(coefficients, exponent));
    }

    /**
     * The external product, which multiplies the message by the hidden bit. It adds noise of deviation about 153, and
     * decryption is right while the noise stays under 114,000.
     */
    public NgsScalar multiply(NgsVector bit) {
        keyId.requireSame(bit.keyId());
        int[] product = bit.table().productNew(coefficients);
        Arrays.setAll(product, k -> NARROW.reduce(product[k]));
        return new NgsScalar(keyId, product);
    }

    KeyId keyId() {
        return keyId;
    }

    int[] coefficients() {
        return coefficients;
    }

    private NgsScalar plusMultiple(long factor, NgsScalar other) {
        keyId.requireSame(other.keyId);
        int[] sum = new int[coefficients.length];
        Arrays.setAll(sum, k -> NARROW.reduce(coefficients[k] + factor * other.coefficients[k]));
        return new NgsScalar(keyId, sum);
    }
}
