package org.veilsearch.core.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.Kernel;

class GadgetTest {
    private static final long Q = 1125899906826241L;

    /** With rows (1, w) and (2^16, 2^16 w), the digits add up to each word again, as a signed number. */
    @ParameterizedTest
    @ValueSource(ints = {8, 32, 2048})
    void everyFormRecomposesItsWords(int n) {
        Random random = new Random(n);
        int[] words = random.ints(2L * n).toArray();
        System.arraycopy(
                new int[] {0, -1, 0x8000, 0x7fff, 0x7fff7fff, Integer.MIN_VALUE, Integer.MAX_VALUE, 0x7fff8000},
                0,
                words,
                0,
                8);
        long[] weights = {1, Q - 1};
        for (Kernel form : Kernel.available()) {
            WideNttRing ring = new WideNttRing(n, Q, form);
            long[] rows = new long[8 * n];
            Arrays.setAll(rows, i -> times(weights[i / n % 2], i / (2 * n) % 2 == 0 ? 1 : 1 << 16));
            long[] sums = new long[2 * n];
            Arrays.fill(sums, Q - 1);
            ring.addGadgetProduct(sums, words, rows);
            for (int half = 0; half < 2; half++) {
                long[] found = Arrays.copyOfRange(sums, half * n, (half + 1) * n);
                ring.inverse(found);
                for (int i = 0; i < n; i++) {
                    long expected = times(weights[half], signed(words[i]) + signed(words[n + i])) - (i == 0 ? 1 : 0);
                    assertThat(found[i]).isEqualTo(Math.floorMod(expected, Q));
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "4096,1125899906826241,8192,4096,16384,degree",
        "32,193,64,32,128,modulus",
        "32,8380417,32,32,128,pair",
        "32,8380417,64,33,132,whole",
        "32,8380417,64,32,127,two pairs"
    })
    void refusesWhatTheKernelCannotTake(int n, long q, int sums, int words, int rows, String cause) {
        WideNttRing ring = new WideNttRing(n, q, Kernel.active());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ring.addGadgetProduct(new long[sums], new int[words], new long[rows]))
                .withMessageContaining(cause);
    }

    /** From 0x7fff8000 up, the carry wraps the high digit. */
    private static long signed(int word) {
        return word >= 0x7fff8000 ? word - (1L << 32) : word;
    }

    private static long times(long a, long b) {
        return BigInteger.valueOf(a)
                .multiply(BigInteger.valueOf(b))
                .mod(BigInteger.valueOf(Q))
                .longValue();
    }
}
