package org.veilsearch.peks;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.ring.NttRing;

/**
 * A parameter set. Security figures are classical core-SVP estimates for the weakest point, the tag. Later releases may
 * add sets.
 */
public enum NtruParameters {
    /** The default: N = 1024, q = 8380417, about 111 bits. That is slightly below ML-KEM-512. */
    N1024(1, 1024, 8380417, 1.29828, 16),

    /** N = 2048, q = 16760833, about 261 bits. */
    N2048(2, 2048, 16760833, 1.31173, 16),

    /** The paper's "80-bit" set, for reproduction only: about 39 bits. */
    PAPER_N512_INSECURE(3, 512, 16760833, 1.28469, 16),

    /** The paper's "192-bit" set, for reproduction only: about 90 bits. */
    PAPER_N1024_WEAK(4, 1024, 134215681, 1.29828, 20);

    private static final int BASIS_BITS = 16;

    private final int id;
    private final int degree;
    private final int modulus;
    private final double smoothing;
    private final int trapdoorBits;

    NtruParameters(int id, int degree, int modulus, double smoothing, int trapdoorBits) {
        this.id = id;
        this.degree = degree;
        this.modulus = modulus;
        this.smoothing = smoothing;
        this.trapdoorBits = trapdoorBits;
    }

    /** N, the number of coefficients in a polynomial. */
    public int degree() {
        return degree;
    }

    /** q, the modulus of the coefficients. */
    public int modulus() {
        return modulus;
    }

    LatticeShape shape() {
        return new LatticeShape(
                degree,
                modulus,
                smoothing,
                BASIS_BITS,
                trapdoorBits,
                f -> Arrays.stream(ring().forwardNew(f)).allMatch(value -> value != 0));
    }

    int trapdoorBits() {
        return trapdoorBits;
    }

    int modulusBits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(modulus);
    }

    NttRing ring() {
        return Rings.of(this);
    }

    /** Reads a whole polynomial modulo q. */
    int[] readPolynomial(Decoder in) {
        return in.packed(degree, modulusBits(), modulus);
    }

    void requireSame(NtruParameters other) {
        if (other != this) {
            throw new IllegalArgumentException(
                    "Objects of the parameter sets " + this + " and " + other + " do not mix");
        }
    }

    Encoder writeTo(Encoder out) {
        return out.parameterSet(id);
    }

    static NtruParameters read(Decoder in) {
        return in.parameterSet(values(), set -> set.id);
    }

    /** Built on first use, so that naming a set costs nothing. */
    private static final class Rings {
        private static final Map<NtruParameters, NttRing> BUILT = new ConcurrentHashMap<>();

        static NttRing of(NtruParameters set) {
            return BUILT.computeIfAbsent(set, key -> new NttRing(key.degree, key.modulus));
        }
    }
}
