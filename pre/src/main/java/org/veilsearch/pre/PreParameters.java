package org.veilsearch.pre;

import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.ring.CyclicRing;

/**
 * A parameter set. The eight EES sets are those of the paper's Table 4, for NTRUReEncrypt; a product form draws its small
 * polynomials as F1 F2 + F3. The others are for PS-NTRUReEncrypt. Later releases may add sets.
 */
public enum PreParameters {
    /** The default: q = 18433 and ternary noise. About 189 bits of core-SVP against outsiders and a passive proxy. */
    N1024(1, 1024, 18433, 100),
    /** At most 93 bits of core-SVP, and no hop is safe. */
    EES439_WEAK(2, 439, CyclicRing.MODULUS, 0),
    /** As {@link #EES439_WEAK}. */
    EES439_PRODUCT_WEAK(3, 439, CyclicRing.MODULUS, 0),
    /** At most 252 bits of core-SVP, and one hop. */
    EES1087EP2(4, 1087, CyclicRing.MODULUS, 1),
    /** Its product form, with one hop. */
    EES1087EP2_PRODUCT(5, 1087, CyclicRing.MODULUS, 1),
    /** At most 270 bits of core-SVP, and two hops. */
    EES1171EP1(6, 1171, CyclicRing.MODULUS, 2),
    /** Its product form, with one hop. */
    EES1171EP1_PRODUCT(7, 1171, CyclicRing.MODULUS, 1),
    /** At most 342 bits of core-SVP, and six hops. */
    EES1499EP1(8, 1499, CyclicRing.MODULUS, 6),
    /** Its product form, with four hops. */
    EES1499EP1_PRODUCT(9, 1499, CyclicRing.MODULUS, 4),
    /** The first of Table 5's six sets, which exist to reproduce its timings and protect nothing. */
    PS_N32_INSECURE(10, 32, 8386817L, 10_000),
    /** As {@link #PS_N32_INSECURE}. */
    PS_N64_INSECURE(11, 64, 268432897L, 10_000),
    /** As {@link #PS_N32_INSECURE}. */
    PS_N128_INSECURE(12, 128, 4294962689L, 10_000),
    /** As {@link #PS_N32_INSECURE}. */
    PS_N256_INSECURE(13, 256, 137438949889L, 10_000),
    /** As {@link #PS_N32_INSECURE}. */
    PS_N512_INSECURE(14, 512, 2199023254529L, 10_000),
    /** As {@link #PS_N32_INSECURE}. */
    PS_N1024_INSECURE(15, 1024, 70368744067073L, 10_000);

    private final int code;
    private final int degree;
    private final long modulus;
    private final int hopLimit;

    PreParameters(int code, int degree, long modulus, int hopLimit) {
        this.code = code;
        this.degree = degree;
        this.modulus = modulus;
        this.hopLimit = hopLimit;
    }

    /** The number of coefficients in a key, ciphertext or message. */
    public int degree() {
        return degree;
    }

    /** q, the modulus of the coefficients. */
    public long modulus() {
        return modulus;
    }

    /** How often a capsule may be re-encrypted. Up to here, opening it is calculated to fail less than once in 2^64. */
    public int hopLimit() {
        return hopLimit;
    }

    static PreParameters read(Decoder in) {
        return in.parameterSet(values(), set -> set.code);
    }

    Encoder writeTo(Encoder out) {
        return out.parameterSet(code);
    }

    void requireSameAs(PreParameters other) {
        if (other != this) {
            throw new WrongKeyException(
                    "One side uses the parameter set " + this + " and the other " + other + "; use keys of one set");
        }
    }
}
