package org.veilsearch.search.internal.ranked;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

class SeedsTest {
    private static final SecretBytes SEED = SecretBytes.copyOf(new byte[32]);

    @Test
    void theSecretsComeFromAKeyOfTheirOwn() {
        RandomStream random = RandomStream.keyed(Primitives.deriveKey(SEED, "ranked secrets"));
        List<long[]> secrets = Stream.generate(() -> Lattice.transform(Samplers.ternary(random, Lattice.DEGREE)))
                .limit(Lattice.CHUNKS)
                .toList();
        int[] counters = new int[Lattice.SHAPE.counters()];
        counters[5] = 9;
        byte[] index = LatticeIndexKey.generate(secrets).encrypt(counters, SEED);
        QueryKey key = new LatticeQueryKey(SEED);
        QueryKey.Question question = key.ask(new int[] {5});
        long[] rows = LatticeEvaluator.QUERY.decode(question.message(), in -> Gadgets.read(in, Lattice.CHUNKS + 1));

        byte[] answer =
                new LatticeEvaluator(key.newServerKey()).score(rows, 1, (first, end) -> List.of(Optional.of(index)));

        assertThat(question.decode(answer, new int[] {1}).get(0)).containsExactly(9);
    }

    /** An index's mask depends only on the key's public seed, which these two keys share, and on the randomness. */
    @Test
    void oneSeedGivesEachIndexKeyItsOwnRandomness() {
        byte[] encoded = new LatticeQueryKey(SEED).newIndexKey().encode();
        byte[] other = Arrays.copyOf(encoded, encoded.length - Format.CHECKSUM_BYTES);
        other[Format.HEADER_BYTES + Primitives.KEY_BYTES] ^= 1;

        assertThat(mask(encoded))
                .isEqualTo(mask(encoded.clone()))
                .isNotEqualTo(mask(new Encoder().raw(other).finishWithChecksum()));
    }

    private static long[] mask(byte[] key) {
        return LatticeIndex.decode(IndexKey.decode(key).encrypt(new int[Lattice.SHAPE.counters()], SEED))
                .mask();
    }
}
