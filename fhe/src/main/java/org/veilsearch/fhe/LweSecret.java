package org.veilsearch.fhe;

import java.util.Arrays;
import java.util.function.Supplier;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.FixedGaussian;
import org.veilsearch.core.internal.random.RandomStream;

/** LWE with a binary or block-binary secret. The phase of (a, b) is b minus the dot product of a and s. */
final class LweSecret implements BaseSecret {
    private final VectorSpace space;
    private final int[] entries;
    private final FixedGaussian noise;

    LweSecret(FheParameters parameters, RandomStream random) {
        this.space = parameters.space();
        this.entries = new int[space.dimension()];
        // A block has 1 or 3 entries, so the mask draws uniformly among no 1 and a 1 at each place.
        for (int first = 0, length = parameters.blockLength(); first < entries.length; first += length) {
            int choice = random.nextByte() & length;
            for (int place = 0; place < length; place++) {
                entries[first + place] = ((choice ^ (place + 1)) - 1) >>> 31;
            }
        }
        // The sets are stated for a rounded normal, and rounding adds 1/12 to the variance.
        this.noise = new FixedGaussian(Math.sqrt(Math.pow(parameters.lweDeviation(), 2) + 1.0 / 12));
    }

    @Override
    public int[] entries() {
        return entries;
    }

    @Override
    public int[][] encrypt(int[] phases, RandomStream random) {
        Supplier<int[]> masks = KeyRows.masks(space, random.nextBytes(Primitives.KEY_BYTES));
        int[][] ciphertexts = new int[phases.length][];
        for (int i = 0; i < phases.length; i++) {
            ciphertexts[i] = masks.get();
            ciphertexts[i][space.dimension()] = body(ciphertexts[i], phases[i], random);
        }
        return ciphertexts;
    }

    @Override
    public void writeRows(Encoder out, int[] phases, RandomStream random) {
        byte[] seed = random.nextBytes(Primitives.KEY_BYTES);
        Supplier<int[]> masks = KeyRows.masks(space, seed);
        int[] bodies = new int[phases.length];
        Arrays.setAll(bodies, i -> body(masks.get(), phases[i], random));
        space.write(out.raw(seed), bodies);
    }

    @Override
    public int phase(int[] ciphertext) {
        return space.reduce(ciphertext[space.dimension()] - BaseSecret.dot(entries, ciphertext));
    }

    private int body(int[] mask, int phase, RandomStream random) {
        return space.reduce(BaseSecret.dot(entries, mask) + phase + noise.sample(random, 1)[0]);
    }
}
