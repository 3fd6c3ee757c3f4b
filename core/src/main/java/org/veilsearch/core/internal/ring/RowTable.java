package org.veilsearch.core.internal.ring;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;
import org.veilsearch.core.Kernel;

/**
 * A matrix modulo q that is multiplied by vectors of small factors, as in a key switch. Where q is 2^16 its words have
 * 16 bits, and any factor will do. Otherwise they have 32, and the factors are -1, 0 and 1. Rows with the factor 0 are
 * not read, so the factors must be public. Thread-safe.
 */
public final class RowTable {
    private static final int ROW_ALIGNMENT = 64;
    private static final int NARROW_MODULUS = 1 << Short.SIZE;

    private final Kernels kernels;
    private final Layout layout;
    private final int columns;
    private final int modulus;

    /** @param rows gives each row in turn, with values in [0, q) */
    public RowTable(int modulus, int height, int columns, Supplier<int[]> rows, Kernel form) {
        if (modulus < 2 || height < 1 || columns < 1 || (long) height * modulus > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("A table needs a row and a column, and a column's sum must fit 31 bits");
        }
        int wordBytes = modulus == NARROW_MODULUS ? Short.BYTES : Integer.BYTES;
        int rowBytes = Math.addExact(Math.multiplyExact(columns, wordBytes), ROW_ALIGNMENT - 1) & -ROW_ALIGNMENT;
        ByteBuffer words = DirectMemory.allocate(Math.multiplyExact(height, rowBytes));
        this.kernels = Kernels.of(form);
        this.layout = new Layout(words, height, rowBytes / wordBytes, wordBytes);
        this.columns = columns;
        this.modulus = modulus;
        for (int row = 0; row < height; row++) {
            int[] values = rows.get();
            Degrees.require(columns, values.length);
            layout.putRow(words, row, values);
        }
    }

    /** For each {@code height} factors, the sum of the rows times their factors, in [0, q). */
    public int[][] sums(byte[] factors) {
        int count = factors.length / layout.height();
        Degrees.require(count * layout.height(), factors.length);
        ByteBuffer words = ByteBuffer.allocate(Math.multiplyExact(count, layout.width() * layout.wordBytes()))
                .order(ByteOrder.nativeOrder());
        kernels.rowSum(words.array(), factors, layout);
        int[][] sums = new int[count][columns];
        for (int i = 0; i < count; i++) {
            for (int column = 0; column < columns; column++) {
                sums[i][column] = Math.floorMod(layout.word(words, i, column), modulus);
            }
        }
        return sums;
    }

    /** @param width the words in a row, with its padding */
    record Layout(ByteBuffer words, int height, int width, int wordBytes) {
        int word(ByteBuffer rows, int row, int column) {
            int index = row * width + column;
            return wordBytes == Short.BYTES ? rows.getShort(Short.BYTES * index) : rows.getInt(Integer.BYTES * index);
        }

        void putRow(ByteBuffer rows, int row, int[] values) {
            for (int column = 0, index = row * width; column < values.length; column++, index++) {
                if (wordBytes == Short.BYTES) {
                    rows.putShort(Short.BYTES * index, (short) values[column]);
                } else {
                    rows.putInt(Integer.BYTES * index, values[column]);
                }
            }
        }
    }
}
