package org.veilsearch.search.internal.ranked;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

/** The ring-LWE back end's secrets, all ternary and drawn from one seed: one for each chunk, and one for queries. */
final class LatticeQueryKey implements QueryKey {
    static final Format FORMAT = new Format("RLSK", 1, "ranked private key");

    private final SecretBytes seed;
    private final List<int[]> chunkSecrets;
    private final int[] querySecret;
    private final long[] transformedSecret;

    LatticeQueryKey(SecretBytes seed) {
        this.seed = seed;
        RandomStream random = RandomStream.keyed(Primitives.deriveKey(seed, "ranked secrets"));
        this.chunkSecrets = Stream.generate(() -> Samplers.ternary(random, Lattice.DEGREE))
                .limit(Lattice.CHUNKS)
                .toList();
        this.querySecret = Samplers.ternary(random, Lattice.DEGREE);
        this.transformedSecret = Lattice.transform(querySecret);
    }

    static LatticeQueryKey decode(SecretBytes encoded) {
        return new LatticeQueryKey(FORMAT.decodeSecret(encoded));
    }

    @Override
    public SecretBytes encode() {
        return FORMAT.encodeSecret(seed);
    }

    @Override
    public IndexKey newIndexKey() {
        return LatticeIndexKey.generate(
                chunkSecrets.stream().map(Lattice::transform).toList());
    }

    @Override
    public byte[] newServerKey() {
        return newServerKey(RandomStream.fresh());
    }

    byte[] newServerKey(RandomStream random) {
        List<int[]> switched = IntStream.rangeClosed(1, Lattice.LEVELS)
                .mapToObj(level -> Arrays.stream(Lattice.substitute(querySecret, Lattice.power(level)))
                        .map(value -> -value)
                        .toArray())
                .toList();
        return Gadgets.write(LatticeEvaluator.KEYS.encoder(), switched, transformedSecret, random)
                .finishWithChecksum();
    }

    /** A chunk's selector is the weighted sum of X^-offset over the wanted offsets. One more polynomial takes off the mask. */
    @Override
    public Question ask(int[] positions, int[] weights) {
        List<int[]> selectors = Stream.generate(() -> new int[Lattice.DEGREE])
                .limit(Lattice.CHUNKS + 1)
                .toList();
        for (int i = 0; i < positions.length; i++) {
            int position = positions[i];
            int offset = position % Lattice.DEGREE;
            selectors.get(1 + position / Lattice.DEGREE)[(Lattice.DEGREE - offset) % Lattice.DEGREE] =
                    offset == 0 ? weights[i] : -weights[i];
        }
        for (int chunk = 0; chunk < Lattice.CHUNKS; chunk++) {
            long[] product = Lattice.product(
                    Lattice.transform(selectors.get(chunk + 1)), Lattice.transform(chunkSecrets.get(chunk)));
            int[] unmask = selectors.get(0);
            Arrays.setAll(unmask, i -> unmask[i] - (int) Lattice.centred(product[i]));
        }
        byte[] message = Gadgets.write(
                        LatticeEvaluator.QUERY.encoder(), selectors, transformedSecret, RandomStream.fresh())
                .finish();
        return new Question() {
            @Override
            public byte[] message() {
                return message;
            }

            @Override
            public List<int[]> decode(byte[] answer, int[] groupSizes) {
                IntBuffer words = IntBuffer.wrap(
                        noisyScores(answer, Arrays.stream(groupSizes).sum()));
                return Arrays.stream(groupSizes)
                        .mapToObj(size -> IntStream.range(0, size)
                                .map(i -> (words.get() + (1 << (Lattice.SCORE_SHIFT - 1))) >>> Lattice.SCORE_SHIFT)
                                .toArray())
                        .toList();
            }
        };
    }

    /** The scores as 32-bit words, before rounding. */
    int[] noisyScores(byte[] answer, int count) {
        return LatticeEvaluator.ANSWER.decode(answer, in -> {
            int[] words = new int[count];
            for (int first = 0; first < count; first += Lattice.DEGREE) {
                int[] a = new int[Lattice.DEGREE];
                Arrays.setAll(a, i -> in.i32());
                long[] masks = Lattice.product(Lattice.transform(a), transformedSecret);
                for (int i = 0; i < Math.min(Lattice.DEGREE, count - first); i++) {
                    words[first + i] = in.i32() - (int) Lattice.centred(masks[Lattice.place(i)]);
                }
            }
            return words;
        });
    }
}
