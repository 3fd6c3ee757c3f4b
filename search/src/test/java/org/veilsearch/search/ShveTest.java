package org.veilsearch.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.LongBuffer;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.internal.codec.Format;

class ShveTest {
    private static final int WIDTH = 3000;

    private final Random random = new Random(1);
    private final int[] symbols = random.ints(WIDTH, 0, 2).toArray();
    private final Setup<ShveKey> setup = ShveKey.setup(symbols);
    private final ShveKey key = setup.key();
    private final ShveVector vector = ShveVector.wrap(setup.toBuffer());

    @Test
    void matchesOnlyWhereEveryFixedPositionAgrees() {
        assertThat(vector.matches(key.token(symbols))).isTrue();
        for (int at : new int[] {0, 1023, 1024, WIDTH - 1}) {
            int[] pattern = symbols.clone();
            pattern[at] ^= 1;
            assertThat(vector.matches(key.token(pattern))).isFalse();
            pattern[at] = ShveKey.WILDCARD;
            assertThat(vector.matches(key.token(pattern))).isTrue();
        }
    }

    @Test
    void acceptsNoneOf200000WrongTokensAndAllTheRightOnes() {
        ShveKey.Issuer issuer = key.issuer();
        int falseAccepts = 0;
        int falseRejects = 0;
        for (int trial = 0; trial < 200_000; trial++) {
            int[] positions = SortedInts.distinct(
                    random.ints(1 + random.nextInt(20), 0, WIDTH).toArray());
            int wrong = positions[random.nextInt(positions.length)];
            if (vector.matches(issuer.issue(positions, at -> symbols[at] ^ (at == wrong ? 1 : 0))
                    .token())) {
                falseAccepts++;
            }
            if (!vector.matches(issuer.issue(positions, at -> symbols[at]).token())) {
                falseRejects++;
            }
        }
        assertThat(falseAccepts).isZero();
        assertThat(falseRejects).isZero();
    }

    @Test
    void swappedSymbolsDoNotCancel() {
        Setup<ShveKey> pair = ShveKey.setup(new int[] {0, 1});
        assertThat(ShveVector.wrap(pair.toBuffer()).matches(pair.key().token(new int[] {1, 0})))
                .isFalse();
    }

    @Test
    void anotherKeysTokenDoesNotMatch() {
        assertThat(vector.matches(ShveKey.setup(symbols).key().token(symbols))).isFalse();
    }

    @Test
    void tokensAreFreshAndSurviveEncoding() {
        Map<Integer, Integer> pattern = Map.of(7, symbols[7], 2000, symbols[2000]);
        byte[] token = ShveKey.decode(key.encode()).token(pattern).encode();
        assertThat(token).isNotEqualTo(key.token(pattern).encode());
        assertThat(vector.matches(ShveToken.decode(token))).isTrue();
    }

    @Test
    void equalSymbolsGiveUnequalCells() {
        LongBuffer cells =
                ShveKey.setup(new int[WIDTH]).toBuffer().position(10).slice().asLongBuffer();
        assertThat(IntStream.range(0, 2 * WIDTH)
                        .mapToLong(cells::get)
                        .distinct()
                        .count())
                .isEqualTo(2 * WIDTH);
    }

    @Test
    void refusesPatternsThatTestNothingOrLieOutside() {
        assertThatThrownBy(() -> key.token(new int[] {ShveKey.WILDCARD})).hasMessageContaining("wildcards alone");
        assertThatThrownBy(() -> key.token(new int[] {-2})).hasMessageContaining("not negative");
        assertThatThrownBy(() -> key.token(Map.of(-1, 0))).hasMessageContaining("start at 0");
        assertThatThrownBy(() -> vector.matches(key.token(Map.of(WIDTH, 0)))).isInstanceOf(DamagedDataException.class);
    }

    @Test
    void refusesATokenThatRepeatsAPosition() {
        Format format = new Format("SHTK", 1, "SHVE token");
        byte[] token = SortedInts.write(format.encoder(), new int[] {4, 4})
                .raw(new byte[64])
                .finishWithChecksum();

        assertThatThrownBy(() -> ShveToken.decode(token)).hasMessageContaining("not in order");
    }
}
