package org.veilsearch.core.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.Kernel;

class RowTableTest {
    @ParameterizedTest
    @CsvSource({"65536,1,1", "65536,301,691", "92683,129,611", "131071,16384,17"})
    void everyFormSumsExactly(int q, int height, int columns) {
        Random random = new Random(q + height);
        int[][] rows = new int[height][];
        Arrays.setAll(rows, row -> random.ints(columns, 0, q).toArray());
        Arrays.stream(rows).forEach(row -> row[0] = q - 1);
        // All -1, all 0, all 1, and mixed.
        byte[] factors = new byte[4 * height];
        int[][] expected = new int[4][columns];
        for (int i = 0; i < factors.length; i++) {
            int sum = i / height;
            factors[i] = (byte) ((sum < 3 ? sum : q == 65536 ? random.nextInt(5) - 1 : random.nextInt(3)) - 1);
            for (int column = 0; column < columns; column++) {
                expected[sum][column] = Math.floorMod(expected[sum][column] + factors[i] * rows[i % height][column], q);
            }
        }
        for (Kernel form : Kernel.available()) {
            RowTable table =
                    new RowTable(q, height, columns, Arrays.asList(rows).iterator()::next, form);
            assertThat(table.sums(factors)).as("%s", form).isDeepEqualTo(expected);
        }
    }

    @Test
    void wrongSizesDoNotReachTheKernels() {
        Kernel form = Kernel.active();
        RowTable table = new RowTable(97, 4, 3, () -> new int[3], form);
        assertThatIllegalArgumentException().isThrownBy(() -> table.sums(new byte[5]));
        assertThatIllegalArgumentException().isThrownBy(() -> new RowTable(97, 4, 3, () -> new int[4], form));
        assertThatIllegalArgumentException().isThrownBy(() -> new RowTable(1 << 20, 2048, 3, () -> new int[3], form));
    }
}
