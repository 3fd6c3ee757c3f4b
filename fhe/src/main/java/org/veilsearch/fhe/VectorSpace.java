package org.veilsearch.fhe;

import java.util.Arrays;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;

/**
 * The ciphertexts of single bits: n values in [0, q), and in LWE one more, b. A bit m has the phase 2hm plus noise,
 * where h is an eighth of q.
 */
record VectorSpace(int dimension, Modulus q, boolean isLwe) {
    VectorSpace(int dimension, int modulus, boolean isLwe) {
        this(dimension, Modulus.of(modulus), isLwe);
    }

    int modulus() {
        return q.value();
    }

    int length() {
        return isLwe ? dimension + 1 : dimension;
    }

    int eighth() {
        return modulus() / 8;
    }

    int reduce(long value) {
        return q.reduce(value);
    }

    /** Writes values modulo q, with zeros up to a multiple of 8 so that they fill whole bytes. */
    Encoder write(Encoder out, int[] values) {
        return out.packed(Arrays.copyOf(values, padded(values.length)), q.bits());
    }

    int[] read(Decoder in, int count) {
        int[] values = in.packed(padded(count), q.bits(), modulus());
        in.require(Arrays.stream(values, count, values.length).allMatch(spare -> spare == 0), "spare bits are set");
        return Arrays.copyOf(values, count);
    }

    int vectorBytes() {
        return padded(length()) * q.bits() / Byte.SIZE;
    }

    private static int padded(int count) {
        return (count + Byte.SIZE - 1) & -Byte.SIZE;
    }
}
