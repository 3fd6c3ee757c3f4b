package org.veilsearch.fhe;

import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;

/** The client key that a ciphertext or an evaluation key belongs to. */
record Owner(FheParameters parameters, KeyId id) {
    static Owner read(Decoder in) {
        return new Owner(FheParameters.read(in), KeyId.read(in));
    }

    Encoder writeTo(Encoder out) {
        return id.writeTo(parameters.writeTo(out));
    }

    VectorSpace space() {
        return parameters.bitSpace();
    }

    void requireSame(Owner other) {
        if (other.parameters != parameters) {
            throw new WrongKeyException(
                    "A ciphertext belongs to a key of set %s, not of set %s; use the keys that it was encrypted for"
                            .formatted(other.parameters, parameters));
        }
        id.requireSame(other.id);
    }
}
