package org.veilsearch.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.search.Fixtures.read;
import static org.veilsearch.search.Fixtures.secret;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.search.paillier.PaillierCiphertext;
import org.veilsearch.search.paillier.PaillierPrivateKey;
import org.veilsearch.search.paillier.PaillierPublicKey;
import org.veilsearch.search.pir.PirDatabase;
import org.veilsearch.search.pir.PirLayout;
import org.veilsearch.search.pir.PirQuery;
import org.veilsearch.search.pir.PirResponder;

/** The indexes hold "gas" in documents 1, 2 and 5, and "price" in 2, 3 and 5. A wide one adds 70,000 to each number. */
class FixturesTest {
    @Test
    void shve() {
        ShveKey key = ShveKey.decode(secret("shve-key"));
        ShveVector vector = ShveVector.wrap(buffer("shve-vector"));

        assertThat(vector.matches(ShveToken.decode(read("shve-token")))).isTrue();
        assertThat(vector.matches(key.token(new int[] {3, 1, 4}))).isTrue();
        assertThat(vector.matches(key.token(new int[] {3, 5, 4}))).isFalse();
    }

    @Test
    void tSet() {
        TSetKey key = TSetKey.decode(secret("t-set-key"));
        TSet lists = TSet.wrap(buffer("t-set"));

        assertThat(key.tag("gas")).isEqualTo(read("t-set-tag"));
        assertThat(lists.retrieve(key.tag("gas"))).containsExactly(1, 2, 3, 4);
        assertThat(lists.retrieve(key.tag("oil"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"oxt", "2/oxt"})
    void oxt(String name) {
        OxtIndex index = OxtIndex.wrap(buffer(name + "-index"));

        assertThat(OxtKey.decode(secret(name + "-key"))
                        .search("gas", 3, List.of("price"))
                        .run(index::answer))
                .containsExactly(2, 5);
        assertSameAnswers(name, 1, index::answer);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hxt", "2/hxt"})
    void hxt(String name) {
        HxtIndex index = HxtIndex.wrap(buffer(name + "-index"));

        assertThat(HxtKey.decode(secret(name + "-key"))
                        .search("gas", 3, List.of("price"))
                        .run(index::answer))
                .containsExactly(2, 5);
        assertSameAnswers(name, 2, index::answer);
    }

    @Test
    void checkedHxt() {
        HxtIndex index = HxtIndex.wrap(buffer("2/hxt-index"));

        assertThat(HxtKey.decode(secret("2/hxt-key"))
                        .checkedSearch("gas", 3, List.of("price"))
                        .run(index::answer))
                .containsExactly(2, 5);
        assertSameAnswers("2/checked-hxt", 2, index::answer);
    }

    @Test
    void aCheckedSearchOfHxtNeedsTheIndexSizeFromTheOwner() {
        HxtIndex index = HxtIndex.wrap(buffer("hxt-index"));
        HxtKey old = HxtKey.decode(secret("hxt-key"));
        List<String> price = List.of("price");

        assertThatThrownBy(() -> HxtKey.decode(old.encode()).checkedSearch("gas", 3, price))
                .hasMessageContaining("withPairs");
        assertThat(HxtKey.decode(old.withPairs(6).encode())
                        .checkedSearch("gas", 3, price)
                        .run(index::answer))
                .containsExactly(2, 5);
        assertThatThrownBy(
                        () -> old.withPairs(300).checkedSearch("gas", 3, price).run(index::answer))
                .isInstanceOf(DamagedDataException.class);
    }

    @ParameterizedTest
    @CsvSource({"compact, 0", "wide-compact, 70000"})
    void compact(String name, int offset) {
        CompactKey key = CompactKey.decode(secret(name + "-key"));
        CompactIndex index = CompactIndex.wrap(buffer(name + "-index"));
        CompactKey.Lookup lookup = new CompactKey.Lookup("gas", 3, read(name + "-mac"), List.of("price"));

        CompactKey.Found found = key.search(List.of(lookup)).run(index::answer).get(0);

        assertThat(found.documents()).containsExactly(offset + 1, offset + 2, offset + 5);
        assertThat(found.withFurther().get(0)).containsExactly(offset + 2, offset + 5);
        assertSameAnswers(name, 2, index::answer);
    }

    @Test
    void paillier() {
        PaillierPrivateKey key = PaillierPrivateKey.decode(secret("paillier-private-key"));
        PaillierPublicKey open = PaillierPublicKey.decode(read("paillier-public-key"));
        PaillierCiphertext thousand = open.ciphertext(new BigInteger(1, read("paillier-thousand")));

        assertThat(key.decrypt(open.add(List.of(thousand, open.encrypt(BigInteger.TWO)))))
                .isEqualTo(1002);
    }

    @Test
    void pir() {
        PirLayout layout = PirLayout.of(3, 2, ModulusSize.BITS_2048);
        PirDatabase database = PirDatabase.decode(read("pir-database"));
        PirQuery query = PirQuery.of(layout, 2);

        assertThat(query.decode(PirResponder.of(layout, query.message()).answer(database))
                        .get(2))
                .containsExactly(5, 6);
        assertSameAnswers("pir", 1, request -> PirResponder.of(layout, request).answer(database));
    }

    private static void assertSameAnswers(String name, int rounds, UnaryOperator<byte[]> server) {
        for (int round = 1; round <= rounds; round++) {
            assertThat(server.apply(read(name + "-request-" + round))).isEqualTo(read(name + "-answer-" + round));
        }
    }

    private static ByteBuffer buffer(String name) {
        return ByteBuffer.wrap(read(name));
    }
}
