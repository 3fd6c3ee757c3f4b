package org.veilsearch.search.internal.ranked;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilsearch.search.Fixtures.read;
import static org.veilsearch.search.Fixtures.secret;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.random.RandomStream;

/** One document, with the scores 7 and 15 in counters 3 and 4,000. What is large is made again, and has a digest. */
class RankedFixturesTest {
    private static final int[] POSITIONS = {3, 9, 4000};

    @Test
    void ringLwe() {
        LatticeQueryKey key = LatticeQueryKey.decode(secret("ranked-private-key"));
        byte[] serverKey = key.newServerKey(RandomStream.keyed(secret("ranked-evaluation-key-seed")));
        Evaluator evaluator = Evaluator.decode(serverKey);
        byte[] index = read("ranked-index");
        QueryKey.Question question = key.ask(POSITIONS);

        assertThat(sha256(serverKey)).isEqualTo(read("ranked-evaluation-key-sha256"));
        assertThat(indexUnder(read("ranked-public-key"))).isEqualTo(index);
        assertThat(answer(evaluator, read("ranked-query"), index)).isEqualTo(read("ranked-answer"));
        assertThat(bounds(question, read("ranked-answer"))).containsExactly(0, 22);
        assertThat(bounds(question, answer(evaluator, question.message(), index)))
                .containsExactly(0, 22);
    }

    @Test
    void paillier() {
        Evaluator evaluator = Evaluator.decode(read("paillier-public-key"));
        byte[] index = indexUnder(read("paillier-public-key"));
        QueryKey.Question question =
                QueryKey.decode(secret("paillier-private-key")).ask(POSITIONS);

        assertThat(sha256(index)).isEqualTo(read("ranked-paillier-index-sha256"));
        assertThat(sha256(answer(evaluator, read("ranked-paillier-query"), index)))
                .isEqualTo(read("ranked-paillier-answer-sha256"));
        assertThat(bounds(question, answer(evaluator, question.message(), index)))
                .containsExactly(0, 22);
    }

    static byte[] indexUnder(byte[] publicKey) {
        IndexKey key = IndexKey.decode(publicKey);
        int[] counters = new int[key.shape().counters()];
        counters[3] = 7;
        counters[4000] = 15;
        return key.encrypt(counters, secret("ranked-index-seed"));
    }

    /** The index is in the second of two slots, so that its place in a node counts too. */
    static byte[] answer(Evaluator evaluator, byte[] query, byte[] index) {
        Forest.Storage storage = new Forest.Storage() {
            @Override
            public Map<Integer, byte[]> leaves(int[] slots) {
                return Map.of(1, index);
            }

            @Override
            public Optional<byte[]> cached(String name) {
                return Optional.empty();
            }

            @Override
            public void cache(String name, byte[] bytes) {}
        };
        Forest forest = new Forest(evaluator, storage, 2, BitSet.valueOf(new byte[] {0b10}), new long[2]);
        return evaluator.open(query).score(forest, List.of(new Group(0, 0)));
    }

    private static int[] bounds(QueryKey.Question question, byte[] answer) {
        return question.decode(answer, new int[] {2}).get(0);
    }

    private static byte[] sha256(byte[] bytes) {
        return Primitives.sha256().digest(bytes);
    }
}
