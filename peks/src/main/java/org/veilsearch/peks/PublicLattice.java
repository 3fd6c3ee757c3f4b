package org.veilsearch.peks;

import org.bouncycastle.crypto.digests.SHAKEDigest;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;
import org.veilsearch.core.internal.ring.NttRing;

/** The public polynomial h, and what anyone can do with it: hash a name, and encrypt zero to it. */
final class PublicLattice {
    private final NtruParameters parameters;
    private final int[] h;
    private final int[] hValues;
    private final byte[] digest;

    PublicLattice(NtruParameters parameters, int[] h) {
        this.parameters = parameters;
        this.h = h;
        this.hValues = parameters.ring().forwardNew(h);
        this.digest = Primitives.sha256().digest(writeTo(new Encoder()).finish());
    }

    static PublicLattice read(Decoder in) {
        NtruParameters parameters = NtruParameters.read(in);
        return new PublicLattice(parameters, parameters.readPolynomial(in));
    }

    Encoder writeTo(Encoder out) {
        return parameters.writeTo(out).packed(h, parameters.modulusBits());
    }

    NtruParameters parameters() {
        return parameters;
    }

    /** H(name): uniform coefficients from SHAKE256 of this key's digest and the keyword or identity. */
    int[] hashToPoint(byte[] name) {
        SHAKEDigest shake = new SHAKEDigest(256);
        shake.update(digest, 0, digest.length);
        shake.update(name, 0, name.length);
        return Samplers.uniform(shake::doOutput, parameters.degree(), parameters.modulus());
    }

    /** The product of h with transformed values. */
    int[] timesH(int[] values) {
        return parameters.ring().productOfValuesNew(values, hValues);
    }

    /** A = r h + e1 and B = r H(name) + e2, for fresh ternary r, e1 and e2. */
    RingCiphertext encryptZero(byte[] name, RandomStream random) {
        NttRing ring = parameters.ring();
        int n = parameters.degree();
        int[] r = ring.forwardNew(Samplers.ternary(random, n));
        int[] a = timesH(r);
        ring.add(a, Samplers.ternary(random, n));
        int[] b = ring.productOfValuesNew(r, ring.forwardNew(hashToPoint(name)));
        ring.add(b, Samplers.ternary(random, n));
        return new RingCiphertext(parameters, a, b);
    }
}
