package org.veilsearch.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.DamagedDataException;

/** OXT and HXT. */
class CrossTagTest {
    private static final Corpus CORPUS = new Corpus(3, 30, 60);
    private static final Setup<HxtKey> HXT = HxtKey.setup(CORPUS.postings);
    private static final HxtIndex INDEX = HxtIndex.wrap(HXT.toBuffer());

    @Test
    void bothAgreeWithSetIntersection() {
        Setup<OxtKey> oxt = OxtKey.setup(CORPUS.postings);
        OxtIndex oxtIndex = OxtIndex.wrap(oxt.toBuffer());
        OxtKey oxtKey = OxtKey.decode(oxt.key().encode());
        HxtKey hxtKey = HxtKey.decode(HXT.key().encode());
        Random random = new Random(4);
        int hits = 0;
        for (int query = 0; query < 80; query++) {
            String first = CORPUS.keyword(random);
            List<String> further = CORPUS.keywords(random, query % 4);
            int count = CORPUS.postings.count(first);
            int[] expected = CORPUS.having(first, further);
            assertThat(oxtKey.search(first, count, further).run(oxtIndex::answer))
                    .isEqualTo(expected);
            assertThat(hxtKey.search(first, count, further).run(INDEX::answer)).isEqualTo(expected);
            hits += further.isEmpty() ? 0 : expected.length;
        }
        assertThat(hits).isGreaterThan(50);
    }

    @Test
    void aFullFilterMatchesAboutOneWrongTagInAMillion() {
        int capacity = 50_000;
        BloomFilter filter = new BloomFilter(capacity);
        filter.addAll(IntStream.range(0, capacity).mapToObj(CrossTagTest::tag).toList());
        double fill =
                IntStream.range(0, filter.width()).map(filter::bit).average().orElseThrow();
        assertThat(Math.pow(fill, BloomFilter.HASHES)).isBetween(0.8e-6, 1.1e-6);
        ByteBuffer bits = ByteBuffer.wrap(filter.bytes());
        long falseMatches = IntStream.range(capacity, capacity + 300_000)
                .filter(i -> BloomFilter.hasAll(bits, BloomFilter.positions(List.of(tag(i)), filter.width())))
                .count();
        assertThat(falseMatches).isLessThan(4);
    }

    @Test
    void theServerCannotInventAMatch() {
        Search<int[]> search = search(List.of("absent"));
        byte[] first = search.request();
        search.accept(INDEX.answer(first));
        byte[] wholeList = INDEX.answer(search(List.of()).request());
        assertThatThrownBy(() -> search.accept(wholeList)).hasMessageContaining("cannot prove");
    }

    @Test
    void anyAlteredResultIsAnError() {
        for (List<String> further : List.of(List.<String>of(), List.of("w0"))) {
            Search<int[]> search = search(further);
            if (!further.isEmpty()) {
                search.accept(INDEX.answer(search.request()));
            }
            byte[] answer = INDEX.answer(search.request());
            assertThat(answer.length).isGreaterThan(100);
            for (int at = 0; at < answer.length; at++) {
                byte[] altered = Corpus.flipped(answer, at);
                assertThatThrownBy(() -> search.accept(altered)).isInstanceOf(DamagedDataException.class);
            }
        }
    }

    @Test
    void anotherIndexOrCountIsAnErrorAndNotAnEmptyResult() {
        HxtIndex other = HxtIndex.wrap(HxtKey.setup(CORPUS.postings).toBuffer());
        int count = CORPUS.postings.count("w9");
        for (List<String> further : List.of(List.<String>of(), List.of("w0"))) {
            assertThatThrownBy(() -> search(further).run(other::answer)).isInstanceOf(DamagedDataException.class);
            assertThatThrownBy(() -> HXT.key().search("w9", count - 1, further).run(INDEX::answer))
                    .isInstanceOf(DamagedDataException.class);
        }
    }

    @Test
    void theServerRefusesPointsOffTheCurve() {
        byte[] request = search(List.of("w0")).request();
        assertThatThrownBy(() -> INDEX.answer(Corpus.flipped(request, request.length - 1)))
                .hasMessageContaining("not a point");
    }

    @Test
    void anEmptyIndexWorks() {
        Setup<HxtKey> empty = HxtKey.setup(Postings.of(Map.of()));
        assertThat(empty.key().search("a", 0, List.of("b")).run(HxtIndex.wrap(empty.toBuffer())::answer))
                .isEmpty();
    }

    @Test
    void anIndexOverTheLimitIsRefusedAtOnce() {
        Postings large = Postings.of(Map.of("w", IntStream.range(0, 4_300_000).toArray()));
        assertThatThrownBy(() -> HxtKey.setup(large)).hasMessageContaining("split the documents");
    }

    private static Search<int[]> search(List<String> further) {
        return HXT.key().search("w9", CORPUS.postings.count("w9"), further);
    }

    private static byte[] tag(int number) {
        return ByteBuffer.allocate(4).putInt(number).array();
    }
}
