package org.veilsearch.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.curve.P256;

/** OXT and HXT. */
class CrossTagTest {
    private static final Corpus CORPUS = new Corpus(3, 30, 60);
    private static final Setup<HxtKey> HXT = HxtKey.setup(CORPUS.postings);
    private static final HxtIndex INDEX = HxtIndex.wrap(HXT.toBuffer());

    @ParameterizedTest
    @EnumSource
    void allExchangesAgreeWithSetIntersection(FalseMatchRate rate) {
        Setup<HxtKey> hxt = HxtKey.setup(CORPUS.postings, rate);
        HxtIndex hxtIndex = HxtIndex.wrap(hxt.toBuffer());
        Setup<OxtKey> oxt = OxtKey.setup(CORPUS.postings, rate);
        OxtIndex oxtIndex = OxtIndex.wrap(oxt.toBuffer());
        OxtKey oxtKey = OxtKey.decode(oxt.key().encode());
        HxtKey hxtKey = HxtKey.decode(hxt.key().encode());
        Random random = new Random(4);
        int hits = 0;
        for (int query = 0; query < 80; query++) {
            String first = CORPUS.keyword(random);
            List<String> further = CORPUS.keywords(random, query % 4);
            int count = CORPUS.postings.count(first);
            int[] expected = CORPUS.having(first, further);
            assertThat(oxtKey.search(first, count, further).run(oxtIndex::answer))
                    .isEqualTo(expected);
            assertThat(hxtKey.search(first, count, further).run(hxtIndex::answer))
                    .isEqualTo(expected);
            assertThat(hxtKey.checkedSearch(first, count, further).run(hxtIndex::answer))
                    .isEqualTo(expected);
            hits += further.isEmpty() ? 0 : expected.length;
        }
        assertThat(hits).isGreaterThan(50);
    }

    /** The lists span several batches, one is longer than a batch, and the documents' numbers are far apart. */
    @Test
    void aLargerIndexIsWhole() {
        Corpus corpus = new Corpus(5, 12, 5000);
        corpus.lists.replaceAll((keyword, list) ->
                Arrays.stream(list).map(document -> document * 400_000).toArray());
        IntStream.range(0, 3000).forEach(i -> corpus.lists.put("rare" + i, new int[] {i * 400_000}));
        Setup<HxtKey> setup = HxtKey.setup(Postings.of(corpus.lists));
        HxtIndex index = HxtIndex.wrap(setup.toBuffer());
        for (String first : List.of("w0", "w11", "rare0", "rare1234", "rare2999")) {
            List<String> further = first.equals("w0") ? List.of("w1", "w2", "w1") : List.of("w0");
            int count = corpus.list(first).length;
            assertThat(setup.key().checkedSearch(first, count, further).run(index::answer))
                    .isEqualTo(corpus.having(first, further));
        }
        assertThat(setup.key()
                        .search("w11", corpus.list("w11").length, List.of("w3"))
                        .run(index::answer))
                .isEqualTo(corpus.having("w11", List.of("w3")));
    }

    /** A rate this small cannot be counted, so its two causes are: half the bits are set, and a tag's are independent. */
    @ParameterizedTest
    @CsvSource({"ONE_IN_A_MILLION, 1e-6", "ONE_IN_A_BILLION, 1e-9"})
    void aFullFilterKeepsItsRate(FalseMatchRate rate, double promised) {
        int capacity = 200_000;
        FilterShape shape = FilterShape.holding(capacity, rate);
        BloomFilter filter = new BloomFilter(shape);
        byte[] digests = new byte[capacity * FilterShape.DIGEST_BYTES];
        Random random = new Random(6);
        random.nextBytes(digests);
        filter.addAll(digests);
        double fill =
                IntStream.range(0, shape.width()).map(filter::bit).average().orElseThrow();
        assertThat(Math.pow(fill, shape.hashes())).isBetween(0.9 * promised, promised);
        random.nextBytes(digests);
        long[] withOnes = new long[shape.hashes() + 1];
        for (int tag = 0; tag < capacity; tag += 100) {
            int[] positions = shape.positions(digests, tag, 100);
            for (int at = 0; at < positions.length; at += shape.hashes()) {
                withOnes[
                        Arrays.stream(positions, at, at + shape.hashes())
                                .map(filter::bit)
                                .sum()]++;
            }
        }
        BinomialDistribution ones = new BinomialDistribution(shape.hashes(), fill);
        for (int count = 0; count < withOnes.length; count++) {
            double expected = capacity * ones.probability(count);
            assertThat(Math.abs(withOnes[count] - expected)).isLessThan(4 * Math.sqrt(expected) + 1);
        }
    }

    @Test
    void positionsFollowTheStoredRuleAtAnyWidth() {
        byte[] digest = Primitives.sha256().digest();
        for (int width : new int[] {1, 2, 3, 8, 11_080, 1 << 30, Integer.MAX_VALUE}) {
            int[] expected = new int[30];
            Arrays.setAll(expected, i -> {
                byte[] round = Primitives.sha256()
                        .digest(new Encoder().u8(i / 4).raw(digest).finish());
                return (int) ((ByteBuffer.wrap(round).getLong(i % 4 * Long.BYTES) >>> 1) % width);
            });
            assertThat(new FilterShape(FalseMatchRate.ONE_IN_A_BILLION, width).positions(digest, 0, 1))
                    .isEqualTo(expected);
        }
    }

    @Test
    void theJavaTwinAgreesWithTheCurveInUse() {
        P256 twin = new JavaP256();
        byte[] seeds = new byte[20 * P256.SEED_BYTES];
        new Random(7).nextBytes(seeds);
        Function<P256, List<byte[]>> work = curve -> {
            byte[] scalars = curve.reduce(seeds);
            byte[] squares = curve.multiply(scalars, scalars);
            byte[] points = curve.powersOfGenerator(scalars);
            return List.of(squares, curve.divide(scalars, squares), points, curve.powers(points, squares));
        };
        List<byte[]> results = work.apply(twin);
        assertThat(results).containsExactlyElementsOf(work.apply(CrossKeys.CURVE));
        byte[] points = results.get(2);
        assertThatThrownBy(() -> twin.powers(points, new byte[20 * P256.SCALAR_BYTES]))
                .isInstanceOf(P256.BadScalarException.class);
        for (int at : new int[] {0, 9}) {
            assertThatThrownBy(() -> twin.powers(Corpus.flipped(points, at), results.get(0)))
                    .isInstanceOf(P256.BadPointException.class);
        }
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
        Postings large = Postings.of(Map.of("w", IntStream.range(0, 2_900_000).toArray()));
        assertThatThrownBy(() -> HxtKey.setup(large)).hasMessageContaining("split the documents");
    }

    private static Search<int[]> search(List<String> further) {
        return HXT.key().search("w9", CORPUS.postings.count("w9"), further);
    }
}
