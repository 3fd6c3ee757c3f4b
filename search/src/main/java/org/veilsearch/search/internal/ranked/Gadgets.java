package org.veilsearch.search.internal.ranked;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.List;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.ring.WideNttRing;

/** Gadget encryptions of small polynomials, of which queries and evaluation keys are made. */
final class Gadgets {
    private static final int[] WEIGHT_SHIFTS = {18, 34};
    private static final int SENT_BYTES = 6;

    private Gadgets() {}

    /** Writes a fresh seed for every a, and the top 48 bits of every b. */
    static Encoder write(Encoder out, List<int[]> polynomials, long[] secret, RandomStream random) {
        byte[] seed = random.nextBytes(Primitives.KEY_BYTES);
        out.raw(seed);
        for (int row = 0; row < WEIGHT_SHIFTS.length * polynomials.size(); row++) {
            long[] b = Lattice.noisyProduct(Lattice.uniform(seed, row), secret, random);
            int[] polynomial = polynomials.get(row / WEIGHT_SHIFTS.length);
            ByteBuffer sent = ByteBuffer.allocate(SENT_BYTES * Lattice.DEGREE);
            for (int i = 0; i < Lattice.DEGREE; i++) {
                long value = Lattice.add(
                                b[i], Lattice.lift((long) polynomial[i] << WEIGHT_SHIFTS[row % WEIGHT_SHIFTS.length]))
                        >>> 2;
                sent.putChar((char) (value >>> Integer.SIZE)).putInt((int) value);
            }
            out.raw(sent.array());
        }
        return out;
    }

    /** Reads them as the rows of {@link WideNttRing#addGadgetProduct}. */
    static long[] read(Decoder in, int polynomials) {
        byte[] seed = in.raw(Primitives.KEY_BYTES);
        LongBuffer rows = LongBuffer.allocate(polynomials * WEIGHT_SHIFTS.length * 2 * Lattice.DEGREE);
        for (int row = 0; row < WEIGHT_SHIFTS.length * polynomials; row++) {
            ByteBuffer sent = in.view(SENT_BYTES * Lattice.DEGREE);
            long[] b = new long[Lattice.DEGREE];
            for (int i = 0; i < Lattice.DEGREE; i++) {
                long value = ((long) sent.getChar() << Integer.SIZE | Integer.toUnsignedLong(sent.getInt())) << 2;
                in.require(value < Lattice.Q, "a coefficient is out of range");
                b[i] = Lattice.add(value, 2);
            }
            Lattice.RING.forward(b);
            rows.put(Lattice.uniform(seed, row)).put(b);
        }
        return rows.array();
    }
}
