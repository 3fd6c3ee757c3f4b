package org.veilsearch.search.internal.ranked;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

/** The ring-LWE back end's public key: a seeded uniform polynomial, and its noisy product with each chunk's secret. */
final class LatticeIndexKey implements IndexKey {
    static final Format FORMAT = new Format("RLPK", 1, "ranked public key");

    private static final int HALF_BITS = 25;
    private static final int FRACTION_BITS = 12;

    private final byte[] encoded;
    private final byte[] digest;
    private final List<long[]> transformed = new ArrayList<>();

    private LatticeIndexKey(byte[] encoded, Decoder in) {
        this.encoded = encoded;
        byte[] seed = in.raw(Primitives.KEY_BYTES);
        Encoder fields = new Encoder().raw(FORMAT.label()).raw(seed);
        transformed.add(Lattice.uniform(seed, 0));
        for (int chunk = 0; chunk < Lattice.CHUNKS; chunk++) {
            int[] halves = in.packed(2 * Lattice.DEGREE, HALF_BITS, 1 << HALF_BITS);
            fields.packed(halves, HALF_BITS);
            long[] values = new long[Lattice.DEGREE];
            Arrays.setAll(values, i -> (long) halves[2 * i + 1] << HALF_BITS | halves[2 * i]);
            in.require(Arrays.stream(values).allMatch(value -> value < Lattice.Q), "a coefficient is out of range");
            Lattice.RING.forward(values);
            transformed.add(values);
        }
        this.digest = Primitives.sha256().digest(fields.finish());
    }

    static LatticeIndexKey generate(List<long[]> secrets) {
        byte[] seed = SecretBytes.random(Primitives.KEY_BYTES).expose();
        Encoder out = FORMAT.encoder().raw(seed);
        for (long[] secret : secrets) {
            long[] values = Lattice.noisyProduct(Lattice.uniform(seed, 0), secret, RandomStream.fresh());
            out.packed(
                    IntStream.range(0, 2 * Lattice.DEGREE)
                            .map(i -> (int) (values[i / 2] >>> (i % 2 * HALF_BITS)))
                            .toArray(),
                    HALF_BITS);
        }
        return decode(out.finishWithChecksum());
    }

    static LatticeIndexKey decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, in -> new LatticeIndexKey(encoded.clone(), in));
    }

    @Override
    public byte[] encode() {
        return encoded.clone();
    }

    @Override
    public Shape shape() {
        return Lattice.SHAPE;
    }

    @Override
    public byte[] encrypt(int[] counters, SecretBytes seed) {
        RandomStream random = RandomStream.keyed(Primitives.deriveKey(seed, "ranked index", digest));
        long[] blind = Lattice.transform(Samplers.ternary(random, Lattice.DEGREE));
        LatticeIndex index = LatticeIndex.zero();
        long[] mask = Lattice.noisyProduct(transformed.get(0), blind, random);
        Arrays.setAll(index.mask(), i -> scale(mask[i], 40));
        for (int chunk = 0; chunk < Lattice.CHUNKS; chunk++) {
            long[] body = Lattice.noisyProduct(transformed.get(chunk + 1), blind, random);
            for (int i = 0, at = chunk * Lattice.DEGREE; i < Lattice.DEGREE; i++, at++) {
                index.bodies()[at] = (int) scale(body[i], 32) + (counters[at] << Lattice.SCORE_SHIFT);
            }
        }
        return index.encode();
    }

    /** Rounds y 2^bits / q. A plain shift would divide by 2^50 instead, and its bias adds up in a large sum. */
    private static long scale(long y, int bits) {
        long shortfall = (1L << 50) - Lattice.Q;
        long exact = (y << FRACTION_BITS) + (((y >>> 10) * shortfall) >>> (40 - FRACTION_BITS));
        int shift = 50 + FRACTION_BITS - bits;
        return (exact + (1L << (shift - 1))) >>> shift;
    }
}
