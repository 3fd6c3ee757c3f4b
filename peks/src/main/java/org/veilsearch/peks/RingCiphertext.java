package org.veilsearch.peks;

import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;

/** The pair (A, B) of the identity-based scheme. Bit i of a message moves coefficient i of B by q/2. */
record RingCiphertext(NtruParameters parameters, int[] a, int[] b) {
    static RingCiphertext read(Decoder in) {
        NtruParameters parameters = NtruParameters.read(in);
        return new RingCiphertext(parameters, parameters.readPolynomial(in), parameters.readPolynomial(in));
    }

    Encoder writeTo(Encoder out) {
        return parameters.writeTo(out).packed(a, parameters.modulusBits()).packed(b, parameters.modulusBits());
    }

    /** Takes N/8 bytes. */
    RingCiphertext plusMessage(byte[] message) {
        int[] shifted = new int[b.length];
        for (int i = 0; i < shifted.length; i++) {
            shifted[i] = ((message[i / 8] >> (i % 8)) & 1) * (parameters.modulus() / 2);
        }
        parameters.ring().add(shifted, b);
        return new RingCiphertext(parameters, a, shifted);
    }

    /** Rounds centred phases to the bits that they carry. */
    byte[] messageOf(int[] phases) {
        byte[] message = new byte[phases.length / 8];
        for (int i = 0; i < phases.length; i++) {
            message[i / 8] |= (byte) (((parameters.modulus() / 4 - Math.abs(phases[i])) >>> 31) << (i % 8));
        }
        return message;
    }
}
