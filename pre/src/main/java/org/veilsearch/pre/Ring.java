package org.veilsearch.pre;

import java.util.Optional;
import java.util.stream.LongStream;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;

/** What the scheme needs of its ring. An element is its coefficients in [0, q), and a small one may be signed. */
abstract class Ring {
    private static final int LOW_PLANE_BITS = 24;
    private static final int MAX_PACKED_BITS = 30;

    final int degree;
    final long modulus;
    private final int bits;

    Ring(PreParameters set) {
        this.degree = set.degree();
        this.modulus = set.modulus();
        this.bits = Long.SIZE - Long.numberOfLeadingZeros(modulus - 1);
    }

    /** Prepares coefficients in (-q, q) for any number of products. */
    abstract Factor factor(long[] a);

    abstract Optional<long[]> inverse(long[] a);

    /** Takes (-q, q) to [0, q) without a branch. */
    final long lift(long x) {
        return x + (modulus & (x >> 63));
    }

    /** Takes [0, q) to [-q/2, q/2) without a branch. */
    final long centre(long x) {
        return x - (modulus & (((modulus - 1) / 2 - x) >> 63));
    }

    /** Adds a multiple of a small polynomial in place. That multiple must lie in (-q, q). */
    final long[] add(long[] element, int multiple, long[] small) {
        for (int i = 0; i < degree; i++) {
            element[i] = lift(element[i] + lift(multiple * small[i]) - modulus);
        }
        return element;
    }

    final long[] uniform(RandomStream random) {
        return LongStream.generate(() -> random.nextLong() >>> -bits)
                .filter(x -> x < modulus)
                .limit(degree)
                .toArray();
    }

    /** Zeros fill the coefficients up to a multiple of eight. Wide ones go in two planes, the low bits first. */
    final Encoder write(Encoder out, long[] element) {
        for (int shift = 0; shift < bits; shift += planeBits(shift)) {
            int[] plane = new int[paddedDegree()];
            for (int i = 0; i < degree; i++) {
                plane[i] = (int) (element[i] >>> shift);
            }
            out.packed(plane, planeBits(shift));
        }
        return out;
    }

    final long[] read(Decoder in) {
        long[] element = new long[degree];
        long outside = 0;
        for (int shift = 0; shift < bits; shift += planeBits(shift)) {
            int[] plane = in.packed(paddedDegree(), planeBits(shift), 1 << planeBits(shift));
            for (int i = 0; i < degree; i++) {
                element[i] |= (long) plane[i] << shift;
                outside |= modulus - 1 - element[i];
            }
            for (int i = degree; i < plane.length; i++) {
                outside |= -plane[i];
            }
        }
        in.require(outside >= 0, "a coefficient is out of range");
        return element;
    }

    private int planeBits(int shift) {
        return bits - shift > MAX_PACKED_BITS ? LOW_PLANE_BITS : bits - shift;
    }

    private int paddedDegree() {
        return (degree + 7) & ~7;
    }

    /** A transformed element. */
    interface Factor {
        /** A new element, from coefficients in (-q, q). */
        long[] times(long[] other);
    }
}
