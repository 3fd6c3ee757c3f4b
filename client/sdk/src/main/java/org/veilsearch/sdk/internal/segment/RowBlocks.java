package org.veilsearch.sdk.internal.segment;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.OutputStreamDataOutput;
import org.apache.lucene.util.compress.LZ4;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.sdk.internal.pages.PagedInput;

/**
 * A table's rows, compressed with LZ4 a few at a time, since neighbours share most of their names and fields. First comes
 * where each block ends. A block is the plain length of each row, and then the rows compressed. It is for one thread.
 */
final class RowBlocks {
    private static final int ROWS_PER_BLOCK = 16;
    private static final int GREATEST_EXPANSION = 255;

    private final PagedInput ends;
    private final PagedInput blocks;
    private int heldBlock = -1;
    private final int rows;
    private final int[] heldStarts = new int[ROWS_PER_BLOCK + 1];
    private byte[] held = {};
    private int heldLength;

    /** The blocks are the rest of the input. */
    RowBlocks(PagedInput in, int rows) {
        this.rows = rows;
        ends = in.next((long) Integer.BYTES * ((rows + ROWS_PER_BLOCK - 1) / ROWS_PER_BLOCK));
        blocks = in.next(in.length() - in.getFilePointer());
    }

    static void write(OutputStream target, int rows, IntFunction<byte[]> row) throws IOException {
        DataOutput out = new OutputStreamDataOutput(target);
        ByteBuffersDataOutput blocks = new ByteBuffersDataOutput();
        LZ4.HighCompressionHashTable table = new LZ4.HighCompressionHashTable();
        for (int first = 0; first < rows; first += ROWS_PER_BLOCK) {
            Encoder joined = new Encoder();
            for (int number = first; number < Math.min(rows, first + ROWS_PER_BLOCK); number++) {
                byte[] each = row.apply(number);
                blocks.writeVInt(each.length);
                joined.raw(each);
            }
            byte[] plain = joined.finish();
            LZ4.compress(plain, 0, plain.length, blocks, table);
            out.writeInt(Math.toIntExact(blocks.size()));
        }
        blocks.copyTo(out);
    }

    /** A search wants one row of a block, and unpacks it only that far. Whoever asks for a second gets all unpacked. */
    byte[] row(int number) {
        if (number < 0 || number >= rows) {
            throw DocumentTable.FORMAT.damaged("it lacks a row");
        }
        int block = number / ROWS_PER_BLOCK;
        int place = number % ROWS_PER_BLOCK;
        if (block != heldBlock || heldStarts[place + 1] > heldLength) {
            decompress(block, block == heldBlock ? ROWS_PER_BLOCK : place + 1);
        }
        return Arrays.copyOfRange(held, heldStarts[place], heldStarts[place + 1]);
    }

    private void decompress(int block, int wanted) {
        int start = block == 0 ? 0 : ends.readInt((block - 1L) * Integer.BYTES);
        byte[] packed = blocks.bytesAt(start, (long) ends.readInt((long) block * Integer.BYTES) - start);
        int count = Math.min(ROWS_PER_BLOCK, rows - block * ROWS_PER_BLOCK);
        heldBlock = -1;
        try {
            ByteArrayDataInput in = new ByteArrayDataInput(packed);
            for (int i = 0; i < count; i++) {
                long end = heldStarts[i] + Integer.toUnsignedLong(in.readVInt());
                if (end > Math.min(Integer.MAX_VALUE / 2, (long) GREATEST_EXPANSION * packed.length)) {
                    throw DocumentTable.FORMAT.damaged("a block has an impossible length");
                }
                heldStarts[i + 1] = (int) end;
            }
            held = new byte[heldStarts[count]];
            heldLength = LZ4.decompress(in, heldStarts[Math.min(count, wanted)], held, 0);
            heldBlock = block;
        } catch (VeilsearchException e) {
            throw e;
        } catch (IOException | RuntimeException | AssertionError e) {
            // Lucene has no exception of its own for a wrong length or reference, and only asserts that a distance is
            // not 0.
            throw DocumentTable.FORMAT.damaged("a block does not decompress");
        }
    }
}
