package org.veilsearch.peks;

import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.ring.NttRing;

/** The t of a short pair with s + t h = H(name): a keyword's trapdoor, or an identity's key. */
final class Preimage {
    private final NtruParameters parameters;
    private final int[] t;
    private final int[] values;

    Preimage(NtruParameters parameters, int[] t) {
        this.parameters = parameters;
        this.t = t;
        this.values = parameters.ring().forwardNew(t);
    }

    static Preimage read(Decoder in) {
        NtruParameters parameters = NtruParameters.read(in);
        return new Preimage(parameters, in.packedSigned(parameters.degree(), parameters.trapdoorBits()));
    }

    Encoder writeTo(Encoder out) {
        return parameters.writeTo(out).packed(t, parameters.trapdoorBits());
    }

    NtruParameters parameters() {
        return parameters;
    }

    int[] coefficients() {
        return t;
    }

    int[] values() {
        return values;
    }

    /** B - A t, centred, for as many coefficients as B has. */
    int[] phases(RingCiphertext ciphertext) {
        parameters.requireSame(ciphertext.parameters());
        NttRing ring = parameters.ring();
        int[] product = ring.productOfValuesNew(ring.forwardNew(ciphertext.a()), values);
        int[] phases = ciphertext.b().clone();
        for (int i = 0; i < phases.length; i++) {
            phases[i] = ring.centre(phases[i] - product[i]);
        }
        return phases;
    }
}
