package org.veilsearch.fhe;

import java.math.BigInteger;

/**
 * A key that encrypts: the secret one, or its public half. A value that does not fit its width is refused with an
 * {@code IllegalArgumentException}. The time can show the length of a {@code BigInteger}.
 */
public abstract sealed class EncryptionKey permits ClientKey, FhePublicKey {
    EncryptionKey() {}

    /** The parameter set. */
    public abstract FheParameters parameters();

    /** Encrypts one bit. */
    public EncryptedBit encrypt(boolean bit) {
        return encrypt(Integer.signum(Boolean.compare(bit, false)), 1).bit(0);
    }

    /** Encrypts a value from 0 to 2^width - 1. */
    public EncryptedInteger encrypt(long value, int width) {
        return encrypt(PlainInteger.of(value, width, false));
    }

    /** Encrypts a value from 0 to 2^width - 1. */
    public EncryptedInteger encrypt(BigInteger value, int width) {
        return encrypt(PlainInteger.of(value, width, false));
    }

    abstract EncryptedInteger encrypt(PlainInteger value);

    /** Encrypts a value from -2^(width - 1) to 2^(width - 1) - 1. */
    public EncryptedInteger encryptSigned(long value, int width) {
        return encrypt(PlainInteger.of(value, width, true));
    }

    /** Encrypts a value from -2^(width - 1) to 2^(width - 1) - 1. */
    public EncryptedInteger encryptSigned(BigInteger value, int width) {
        return encrypt(PlainInteger.of(value, width, true));
    }
}
