package org.veilsearch.search.internal.ranked;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.search.ModulusSize;

/** Both back ends, as documents come and go and the cache is lost or damaged. */
class ForestTest {
    private final Map<Integer, byte[]> leaves = new ConcurrentHashMap<>();
    private final Map<String, byte[]> cache = new ConcurrentHashMap<>();
    private final AtomicInteger leavesRead = new AtomicInteger();
    private final Forest.Storage storage = new Forest.Storage() {
        @Override
        public Map<Integer, byte[]> leaves(int[] slots) {
            leavesRead.addAndGet(slots.length);
            return Arrays.stream(slots)
                    .boxed()
                    .filter(leaves::containsKey)
                    .collect(Collectors.toMap(slot -> slot, leaves::get));
        }

        @Override
        public Optional<byte[]> cached(String name) {
            return Optional.ofNullable(cache.get(name));
        }

        @Override
        public void cache(String name, byte[] bytes) {
            cache.put(name, bytes);
        }
    };

    @ParameterizedTest
    @CsvSource({"true, 530", "false, 19"})
    void everyEntryIsTheSumOfItsLiveLeaves(boolean lattice, int slots) {
        QueryKey key = QueryKey.decode(
                (lattice ? QueryKey.generateLattice() : QueryKey.generatePaillier(ModulusSize.PAPER_1024_WEAK))
                        .encode());
        IndexKey indexKey = IndexKey.decode(key.newIndexKey().encode());
        Evaluator evaluator = Evaluator.decode(key.newServerKey());
        Shape shape = evaluator.shape();
        int[] positions = {0, 1, 2048, shape.counters() - 1};
        Random random = new Random(slots);
        int[] truth = new int[slots];
        IntConsumer fill = slot -> {
            int[] counters = new int[shape.counters()];
            IntStream.of(0, 1, 2, 2047, 2048, shape.counters() - 1).forEach(at -> counters[at] = random.nextInt(114));
            truth[slot] = Arrays.stream(positions).map(at -> counters[at]).sum();
            leaves.put(slot, indexKey.encrypt(counters, SecretBytes.random(32)));
        };
        IntStream.range(0, slots).forEach(fill);
        QueryKey.Question question = key.ask(positions);
        Evaluator.Scorer scorer = evaluator.open(question.message());
        BitSet live = new BitSet();
        IntConsumer checkFrom = firstLevel -> {
            long[] fingerprints = IntStream.range(0, slots)
                    .mapToLong(slot -> live.get(slot)
                            ? Forest.fingerprint(Primitives.sha256().digest(leaves.get(slot)))
                            : 0)
                    .toArray();
            List<Group> groups = IntStream.rangeClosed(firstLevel, shape.topLevel())
                    .boxed()
                    .flatMap(level -> shape.groups(level, slots).stream())
                    .toList();
            List<int[]> bounds = question.decode(
                    scorer.score(new Forest(evaluator, storage, slots, live, fingerprints), groups),
                    groups.stream().mapToInt(group -> shape.size(group, slots)).toArray());
            for (int i = 0; i < groups.size(); i++) {
                int span = shape.span(groups.get(i).level());
                int first = groups.get(i).index() * shape.fanOut();
                assertThat(bounds.get(i))
                        .isEqualTo(IntStream.range(first, first + bounds.get(i).length)
                                .map(entry -> live.stream()
                                        .filter(slot -> slot / span == entry)
                                        .map(slot -> truth[slot])
                                        .sum())
                                .toArray());
            }
        };
        live.set(0, slots - 1);
        checkFrom.accept(0);

        live.set(slots - 1);
        live.clear(3);
        leavesRead.set(0);
        checkFrom.accept(1);
        assertThat(leavesRead.get())
                .as("an insertion and a deletion read only their own leaves")
                .isLessThanOrEqualTo(8);
        checkFrom.accept(0);

        // A removed leaf is gone for good, a restore has put another in a slot, and a cached sum is torn.
        live.clear(4);
        leaves.remove(4);
        fill.accept(slots - 2);
        cache.computeIfPresent("sum-0-0", (name, bytes) -> Arrays.copyOf(bytes, 100));
        checkFrom.accept(0);

        live.clear(0, shape.fanOut());
        Forest thinned = new Forest(evaluator, storage, slots, live, new long[slots]);
        assertThat(cache.keySet().stream().filter(thinned::isObsolete))
                .containsExactlyInAnyOrderElementsOf(
                        lattice ? List.of("sum-0-0") : List.of("sum-0-0", "node-0-0", "pir-0-0"));
        cache.keySet().removeIf(thinned::isObsolete);
        checkFrom.accept(0);
        assertThat(cache.keySet()).noneMatch(thinned::isObsolete);
        assertThatThrownBy(() -> evaluator.requireIndex(Arrays.copyOf(leaves.get(0), 999)))
                .isInstanceOf(DamagedDataException.class);
    }

    @Test
    void noSumCanOverflow() {
        for (ModulusSize size : ModulusSize.values()) {
            PaillierLayout layout = new PaillierLayout(size);
            Shape shape = layout.shape();
            assertThat(shape.maxCounter() * shape.span(shape.topLevel())).isLessThan(1 << PaillierLayout.COUNTER_BITS);
            assertThat(layout.bit(layout.countersPerBlock() - 1, shape.fanOut()))
                    .isLessThan(size.bits());
        }
        assertThat(Shape.MAX_TOTAL * Lattice.SHAPE.span(Lattice.SHAPE.topLevel()))
                .isLessThan(1 << (32 - Lattice.SCORE_SHIFT));
        assertThat(Shape.MAX_KEYWORDS * Shape.MAX_SCORE).isLessThanOrEqualTo(Shape.MAX_TOTAL);
    }
}
