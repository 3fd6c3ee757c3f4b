package org.veilsearch.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;

class CompactTest {
    private static final Corpus CORPUS = new Corpus(5, 200, 700);
    private static final Setup<CompactKey> SETUP = CompactKey.setup(CORPUS.postings);
    private static final CompactKey KEY = CompactKey.decode(SETUP.key().encode());
    private static final CompactIndex INDEX = CompactIndex.wrap(SETUP.toBuffer());

    @Test
    void agreesWithSetIntersectionOnOver100000WrongPairs() {
        Random random = new Random(6);
        int wrongPairs = 0;
        for (int query = 0; query < 300; query++) {
            List<CompactKey.Lookup> lookups = CORPUS.keywords(random, 3).stream()
                    .map(keyword -> lookup(keyword, CORPUS.keywords(random, random.nextInt(6))))
                    .toList();
            List<CompactKey.Found> found = KEY.search(lookups).run(INDEX::answer);
            for (int i = 0; i < lookups.size(); i++) {
                CompactKey.Lookup lookup = lookups.get(i);
                assertThat(found.get(i).documents()).isEqualTo(CORPUS.list(lookup.keyword()));
                for (int j = 0; j < lookup.further().size(); j++) {
                    int[] expected =
                            CORPUS.having(lookup.keyword(), lookup.further().subList(j, j + 1));
                    assertThat(found.get(i).withFurther().get(j)).isEqualTo(expected);
                    wrongPairs += lookup.count() - expected.length;
                }
            }
        }
        assertThat(wrongPairs).isGreaterThan(100_000);
    }

    @Test
    void aFullFilterIsAsSparseAsOneFalseMatchInABillionNeeds() {
        int pairs = 1 << 20;
        BlockFilter filter = new BlockFilter(SecretBytes.copyOf(new byte[32]), BlockFilter.blocksFor(pairs));
        byte[] bits =
                filter.fill(Postings.of(Map.of("w", IntStream.range(0, pairs).toArray())));
        double rate = IntStream.range(0, filter.blockCount())
                .map(block ->
                        BitSet.valueOf(ByteBuffer.wrap(bits, block * 512, 512)).cardinality())
                .mapToDouble(set -> Math.pow(set / 4096.0, BlockFilter.HASHES))
                .average()
                .orElseThrow();
        assertThat(rate).isBetween(1e-10, 1e-9);
    }

    @Test
    void anyAlteredOrShortenedAnswerIsAnError() {
        Search<List<CompactKey.Found>> search = KEY.search(List.of(lookup("w150", List.of("w1"))));
        for (int round = 0; round < 2; round++) {
            byte[] answer = INDEX.answer(search.request());
            for (int at = 0; at < answer.length; at += 1 + at / 40) {
                for (byte[] altered : List.of(Corpus.flipped(answer, at), Arrays.copyOf(answer, at))) {
                    assertThatThrownBy(() -> search.accept(altered)).isInstanceOf(DamagedDataException.class);
                }
            }
            search.accept(answer);
        }
        assertThat(search.result().get(0).withFurther().get(0)).isEqualTo(CORPUS.having("w150", List.of("w1")));
    }

    @Test
    void swappedBlocksAreAnError() {
        Search<List<CompactKey.Found>> search = KEY.search(List.of(lookup("w150", List.of("w1"))));
        search.accept(INDEX.answer(search.request()));
        byte[] answer = INDEX.answer(search.request());
        System.arraycopy(answer, 6 + BlockFilter.SEALED_BYTES, answer, 6, BlockFilter.SEALED_BYTES);
        assertThatThrownBy(() -> search.accept(answer)).hasMessageContaining("not the one that this key wrote");
    }

    @Test
    void anotherKeywordsListOfTheSameLengthIsAnError() {
        Map<String, int[]> lists = Map.of("a", new int[] {1, 70_000}, "b", new int[] {3, 4});
        Setup<CompactKey> setup = CompactKey.setup(Postings.of(lists));
        CompactIndex index = CompactIndex.wrap(setup.toBuffer());
        Function<String, Search<List<CompactKey.Found>>> search = keyword -> setup.key()
                .search(List.of(new CompactKey.Lookup(
                        keyword, 2, setup.key().listMac(keyword, lists.get(keyword)), List.of())));
        assertThat(search.apply("a").run(index::answer).get(0).documents()).containsExactly(1, 70_000);
        assertThatThrownBy(() ->
                        search.apply("a").accept(index.answer(search.apply("b").request())))
                .isInstanceOf(DamagedDataException.class);
    }

    @Test
    void anotherIndexIsAnErrorAndNotAnEmptyResult() {
        CompactIndex other = CompactIndex.wrap(CompactKey.setup(CORPUS.postings).toBuffer());
        assertThatThrownBy(() -> KEY.search(List.of(lookup("w3", List.of()))).run(other::answer))
                .hasMessageContaining("wrong length");
    }

    private static CompactKey.Lookup lookup(String keyword, List<String> further) {
        int[] list = CORPUS.list(keyword);
        return new CompactKey.Lookup(keyword, list.length, KEY.listMac(keyword, list), further);
    }

    @Test
    void aLookupPrintsNoKeyword() {
        assertThat(new CompactKey.Lookup("merger", 77, new byte[CompactKey.MAC_BYTES], List.of("lawsuit")).toString())
                .doesNotContain("merger", "lawsuit", "77");
    }

    @Test
    void refusesAKeyWithMoreBlocksThanAnIndexCanHold() {
        SecretBytes encoded = new Format("CPKY", 1, "key")
                .encoder()
                .raw(new byte[32])
                .flag(true)
                .i32(Integer.MAX_VALUE)
                .finishSecret();

        assertThatThrownBy(() -> CompactKey.decode(encoded)).isInstanceOf(DamagedDataException.class);
    }
}
