package org.veilsearch.core.internal.ring;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The twin of row_sum.h. */
final class JavaRowSum {
    private JavaRowSum() {}

    static void sum(byte[] sums, byte[] factors, RowTable.Layout table) {
        ByteBuffer out = ByteBuffer.wrap(sums).order(ByteOrder.nativeOrder());
        for (int i = 0; i < factors.length / table.height(); i++) {
            int[] sum = new int[table.width()];
            for (int row = 0; row < table.height(); row++) {
                int factor = factors[i * table.height() + row];
                for (int column = 0; factor != 0 && column < sum.length; column++) {
                    sum[column] += factor * table.word(table.words(), row, column);
                }
            }
            table.putRow(out, i, sum);
        }
    }
}
