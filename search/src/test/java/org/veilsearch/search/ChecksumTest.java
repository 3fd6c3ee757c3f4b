package org.veilsearch.search;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.search.internal.ranked.Evaluator;
import org.veilsearch.search.internal.ranked.IndexKey;
import org.veilsearch.search.internal.ranked.QueryKey;
import org.veilsearch.search.paillier.PaillierPrivateKey;
import org.veilsearch.search.paillier.PaillierPublicKey;
import org.veilsearch.search.pir.PirDatabase;
import org.veilsearch.search.pir.PirLayout;

/** A flipped bit in any of these would otherwise be a silent miss, or a wrong score. */
class ChecksumTest {
    @Test
    void shveToken() {
        assertFlipsAreDamage(
                ShveKey.setup(new int[] {7}).key().token(new int[] {7}).encode(), ShveToken::decode);
    }

    @Test
    void paillierPublicKey() {
        assertFlipsAreDamage(
                PaillierPrivateKey.generate(ModulusSize.PAPER_1024_WEAK)
                        .publicKey()
                        .encode(),
                PaillierPublicKey::decode);
    }

    @Test
    void pirDatabase() {
        PirLayout layout = PirLayout.of(1, 4, ModulusSize.PAPER_1024_WEAK);
        assertFlipsAreDamage(
                PirDatabase.of(layout, List.of(new byte[] {1, 2, 3, 4})).encode(), PirDatabase::decode);
    }

    @Test
    void ringLweKeys() {
        QueryKey key = QueryKey.generateLattice();
        assertFlipsAreDamage(key.newIndexKey().encode(), IndexKey::decode);
        assertFlipsAreDamage(key.newServerKey(), Evaluator::decode);
    }

    private static void assertFlipsAreDamage(byte[] encoded, Consumer<byte[]> decode) {
        decode.accept(encoded);
        for (int at = 0; at < encoded.length; at += 1 + encoded.length / 200) {
            byte[] flipped = encoded.clone();
            flipped[at] ^= (byte) (1 << (at % 8));
            assertThatThrownBy(() -> decode.accept(flipped)).isInstanceOf(DamagedDataException.class);
        }
    }
}
