package org.veilsearch.fuzz;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.search.ModulusSize;
import org.veilsearch.search.internal.ranked.Evaluator;
import org.veilsearch.search.internal.ranked.Forest;
import org.veilsearch.search.internal.ranked.Group;
import org.veilsearch.search.internal.ranked.IndexKey;
import org.veilsearch.search.internal.ranked.QueryKey;

/** Both back ends of ranked search, over a forest of two documents. */
final class RankedParsers {
    private static final int SLOTS = 2;
    private static final int[] POSITIONS = {7};
    private static final List<Group> LEAVES = List.of(new Group(0, 0));

    private final QueryKey key;
    private final IndexKey indexKey;
    private final byte[] serverKey;
    private final Evaluator evaluator;
    private final QueryKey.Question question;
    private final byte[] index;
    private final Map<String, byte[]> cache = new HashMap<>();

    private RankedParsers(QueryKey key) {
        this.key = key;
        this.indexKey = key.newIndexKey();
        this.serverKey = key.newServerKey();
        this.evaluator = Evaluator.decode(serverKey);
        this.question = key.ask(POSITIONS);
        this.index = encrypt(indexKey);
    }

    static List<Parser> onLattices() {
        return new RankedParsers(QueryKey.generateLattice()).lattice();
    }

    static List<Parser> onPaillier() {
        return new RankedParsers(QueryKey.generatePaillier(ModulusSize.PAPER_1024_WEAK)).paillier();
    }

    private List<Parser> lattice() {
        List<Group> sums = List.of(new Group(1, 0));
        Evaluator.Scorer scorer = evaluator.open(question.message());
        scorer.score(forest(index, cache), sums);
        return List.of(
                Parser.ofSecret(QueryKey::decode, QueryKey::encode, each -> each.ask(POSITIONS), key),
                Parser.ofEncoding(
                        IndexKey::decode,
                        IndexKey::encode,
                        each -> evaluator.requireIndex(encrypt(each)),
                        indexKey.encode()),
                Parser.ofObject(
                        bytes -> read(
                                Evaluator.decode(bytes).open(question.message()).score(forest(index, cache), LEAVES)),
                        serverKey),
                Parser.ofObject(
                        bytes -> read(evaluator.open(bytes).score(forest(index, cache), LEAVES)), question.message()),
                Parser.ofObject(bytes -> read(scorer.score(forest(admit(bytes), cache), LEAVES)), index),
                Parser.ofObject(this::read, scorer.score(forest(index, cache), LEAVES)),
                Parser.ofObject(
                        bytes -> scorer.score(forest(index, new HashMap<>(Map.of("sum-0-0", bytes))), sums),
                        cache.get("sum-0-0")));
    }

    /** A whole search takes seconds, so the targets {@code pir} and {@code paillier} have the parts that it would reach. */
    private List<Parser> paillier() {
        return List.of(
                Parser.ofObject(this::admit, index),
                Parser.ofObject(this::read, evaluator.open(question.message()).score(forest(index, cache), LEAVES)));
    }

    private static byte[] encrypt(IndexKey key) {
        int[] counters = new int[key.shape().counters()];
        counters[POSITIONS[0]] = 3;
        return key.encrypt(counters, Forgery.KEY);
    }

    /** As the service takes a sender's index, and adds it to a sum. */
    private byte[] admit(byte[] sent) {
        evaluator.requireIndex(sent);
        evaluator.sum(List.of(index, sent), List.of(sent));
        return sent;
    }

    private void read(byte[] answer) {
        Parser.check(question.decode(answer, new int[] {SLOTS}).get(0).length == SLOTS, "scores are missing");
    }

    private Forest forest(byte[] leaf, Map<String, byte[]> cached) {
        long[] fingerprints = new long[SLOTS];
        Arrays.fill(fingerprints, Forest.fingerprint(Primitives.sha256().digest(leaf)));
        BitSet live = new BitSet();
        live.set(0, SLOTS);
        return new Forest(evaluator, new Memory(leaf, cached), SLOTS, live, fingerprints);
    }

    private record Memory(byte[] leaf, Map<String, byte[]> sums) implements Forest.Storage {
        @Override
        public Map<Integer, byte[]> leaves(int[] slots) {
            return Arrays.stream(slots)
                    .filter(slot -> slot < SLOTS)
                    .boxed()
                    .collect(Collectors.toMap(slot -> slot, slot -> leaf));
        }

        @Override
        public Optional<byte[]> cached(String name) {
            return Optional.ofNullable(sums.get(name));
        }

        @Override
        public void cache(String name, byte[] bytes) {
            sums.put(name, bytes);
        }
    }
}
