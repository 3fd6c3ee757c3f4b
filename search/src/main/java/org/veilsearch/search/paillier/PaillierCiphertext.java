package org.veilsearch.search.paillier;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.WrongKeyException;

/**
 * An encrypted number: a unit modulo n² of one key. Any other key refuses it with a {@link WrongKeyException}. To store
 * or send one, take {@link #toBigInteger}, and give that to {@link PaillierPublicKey#ciphertext} later.
 */
public final class PaillierCiphertext {
    private final BigInteger modulus;
    private final BigInteger value;

    PaillierCiphertext(BigInteger modulus, BigInteger value) {
        this.modulus = modulus;
        this.value = value;
    }

    /** The number modulo n², as other implementations of Paillier's scheme have it. It does not name its key. */
    public BigInteger toBigInteger() {
        return value;
    }

    /** Two encryptions of one plaintext are not equal. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PaillierCiphertext that && modulus.equals(that.modulus) && value.equals(that.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }

    BigInteger valueFor(PaillierPublicKey key) {
        if (!modulus.equals(key.modulus())) {
            throw new WrongKeyException(
                    "A ciphertext belongs to another Paillier key; use the key that it was encrypted for");
        }
        return value;
    }
}
