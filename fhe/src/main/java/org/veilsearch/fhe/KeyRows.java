package org.veilsearch.fhe;

import java.util.Arrays;
import java.util.PrimitiveIterator;
import java.util.function.Supplier;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

/**
 * The base-scheme ciphertexts of an evaluation key. Matrix NTRU stores each whole. LWE stores a public seed of the
 * masks, and then only each b.
 */
final class KeyRows {
    private KeyRows() {}

    static Supplier<int[]> read(Decoder in, VectorSpace space, int count) {
        if (!space.isLwe()) {
            return () -> space.read(in, space.length());
        }
        Supplier<int[]> masks = masks(space, in.raw(Primitives.KEY_BYTES));
        PrimitiveIterator.OfInt bodies = Arrays.stream(space.read(in, count)).iterator();
        return () -> {
            int[] row = masks.get();
            row[space.dimension()] = bodies.nextInt();
            return row;
        };
    }

    /** LWE ciphertexts with uniform masks, and 0 in place of b. */
    static Supplier<int[]> masks(VectorSpace space, byte[] seed) {
        RandomStream stream = RandomStream.keyed(SecretBytes.copyOf(seed));
        return () -> Arrays.copyOf(Samplers.uniform(stream::fill, space.dimension(), space.modulus()), space.length());
    }
}
