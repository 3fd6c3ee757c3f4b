package org.veilsearch.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.DamagedDataException;

class TSetTest {
    private final Random random = new Random(2);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 48})
    void returnsEachListInOrderAndNothingForOtherKeywords(int entryBytes) {
        Map<String, byte[]> lists = new HashMap<>();
        for (int length = 0; length < 130; length++) {
            lists.put("w" + length, bytes(length * entryBytes));
        }
        Setup<TSetKey> setup = TSetKey.setup(lists, entryBytes);
        TSet set = TSet.wrap(setup.toBuffer());
        TSetKey key = TSetKey.decode(setup.key().encode());
        lists.forEach(
                (keyword, list) -> assertThat(set.retrieve(key.tag(keyword))).isEqualTo(list));
        assertThat(IntStream.range(0, 20_000)
                        .map(i -> set.retrieve(key.tag("absent" + i)).length)
                        .sum())
                .isZero();
    }

    @Test
    void showsOnlyTheNumberOfEntries() {
        Map<String, byte[]> many = new HashMap<>();
        IntStream.range(0, 5000).forEach(i -> many.put("w" + i, new byte[4]));
        ByteBuffer oneList = TSetKey.setup(Map.of("w", new byte[20_000]), 4).toBuffer();
        assertThat(TSetKey.setup(many, 4).length()).isEqualTo(oneList.remaining());
        long[] counts = new long[256];
        for (oneList.position(30); oneList.hasRemaining(); ) {
            counts[oneList.get() & 0xff]++;
        }
        double[] uniform = new double[256];
        Arrays.fill(uniform, 1);
        assertThat(new ChiSquareTest().chiSquareTest(uniform, counts)).isGreaterThan(1e-9);
    }

    @Test
    void aFullBucketEndsTheAttempt() {
        assertThat(new TSetBuilder(1, 1).addAll(oneList(TSet.SLOTS))).isTrue();
        assertThat(new TSetBuilder(1, 1).addAll(oneList(TSet.SLOTS + 1))).isFalse();
    }

    @Test
    void aLostEntryIsAnErrorAndNotAShorterList() {
        Setup<TSetKey> setup = TSetKey.setup(Map.of("w", new byte[200]), 1);
        byte[] stored = setup.toBuffer().array();
        Set<String> outcomes = new HashSet<>();
        for (int slot = 0; slot < TSet.SLOTS; slot++) {
            TSet set = TSet.wrap(ByteBuffer.wrap(Corpus.flipped(stored, 30 + slot * Long.BYTES)));
            try {
                outcomes.add(set.retrieve(setup.key().tag("w")).length + " entries");
            } catch (DamagedDataException e) {
                outcomes.add("error");
            }
        }
        // Without its first entry a list is absent, which only the owner's count can tell.
        assertThat(outcomes).containsExactlyInAnyOrder("200 entries", "error", "0 entries");
    }

    @Test
    void keywordsThatUtf8WouldConfuseStayApart() {
        TSetKey key = TSetKey.setup(Map.of(), 1).key();
        assertThat(key.tag("\ud800")).isNotEqualTo(key.tag("\ud801")).isNotEqualTo(key.tag("?"));
    }

    @Test
    void refusesRaggedLists() {
        assertThatThrownBy(() -> TSetKey.setup(Map.of("w", new byte[3]), 2)).hasMessageContaining("whole number");
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private static TaggedLists oneList(int entries) {
        return new TaggedLists(new byte[TSet.TAG_BYTES], new int[] {entries}, new byte[entries]);
    }
}
