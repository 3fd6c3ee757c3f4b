package org.veilsearch.fhe;

import static org.veilsearch.fhe.NgsRing.DEGREE;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;

/**
 * The bits of a fresh integer of set G, one in each coefficient of a polynomial. A bit's vector is made when it is asked
 * for, since all of them take a thousand times the memory.
 */
final class PackedBits extends AbstractList<int[]> implements RandomAccess {
    private final FheParameters parameters;
    private final List<int[]> polynomials;
    private final int width;

    PackedBits(FheParameters parameters, List<int[]> polynomials, int width) {
        this.parameters = parameters;
        this.polynomials = polynomials;
        this.width = width;
    }

    static PackedBits read(FheParameters parameters, Decoder in) {
        in.require(parameters.hasPublicKey(), "its parameter set has no packed integers");
        int width = in.i32(1, Integer.MAX_VALUE);
        List<int[]> polynomials = new ArrayList<>();
        for (long first = 0; first < width; first += DEGREE) {
            polynomials.add(parameters.ring().read(in));
        }
        return new PackedBits(parameters, polynomials, width);
    }

    void writeTo(Encoder out) {
        out.i32(width);
        polynomials.forEach(polynomial -> parameters.ring().write(out, polynomial));
    }

    @Override
    public int[] get(int index) {
        int[] polynomial = polynomials.get(Objects.checkIndex(index, width) / DEGREE);
        return Extraction.of(parameters, parameters.ring().rotate(polynomial, -(index % DEGREE)));
    }

    @Override
    public int size() {
        return width;
    }
}
