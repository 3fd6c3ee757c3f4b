package org.veilsearch.sdk.internal.segment;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.OutputStreamDataOutput;
import org.apache.lucene.util.compress.LZ4;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.sdk.internal.pages.PagedInput;

/**
 * A table's rows, compressed with LZ4 a few at a time, since neighbours share most of their names and fields. First comes
 * where each block ends. A block is its plain length and then the compressed list of its rows. It is for one thread.
 */
final class RowBlocks {
    private static final int ROWS_PER_BLOCK = 16;
    private static final int GREATEST_EXPANSION = 255;

    private final PagedInput ends;
    private final PagedInput blocks;
    private int heldBlock = -1;
    private List<byte[]> heldRows = List.of();

    /** The blocks are the rest of the input. */
    RowBlocks(PagedInput in, int rows) {
        ends = in.next((long) Integer.BYTES * ((rows + ROWS_PER_BLOCK - 1) / ROWS_PER_BLOCK));
        blocks = in.next(in.length() - in.getFilePointer());
    }

    static void write(OutputStream target, int rows, IntFunction<byte[]> row) throws IOException {
        DataOutput out = new OutputStreamDataOutput(target);
        ByteBuffersDataOutput blocks = new ByteBuffersDataOutput();
        LZ4.HighCompressionHashTable table = new LZ4.HighCompressionHashTable();
        for (int first = 0; first < rows; first += ROWS_PER_BLOCK) {
            byte[] plain = new Encoder()
                    .list(
                            IntStream.range(first, Math.min(rows, first + ROWS_PER_BLOCK))
                                    .mapToObj(row)
                                    .toList(),
                            Encoder::bytes)
                    .finish();
            blocks.writeInt(plain.length);
            LZ4.compress(plain, 0, plain.length, blocks, table);
            out.writeInt(Math.toIntExact(blocks.size()));
        }
        blocks.copyTo(out);
    }

    byte[] row(int number) {
        if (number / ROWS_PER_BLOCK != heldBlock) {
            heldRows = DocumentTable.FORMAT.decodeFields(
                    decompress(number / ROWS_PER_BLOCK), in -> in.list(ROWS_PER_BLOCK, Decoder::bytes));
            heldBlock = number / ROWS_PER_BLOCK;
        }
        if (number < 0 || number % ROWS_PER_BLOCK >= heldRows.size()) {
            throw DocumentTable.FORMAT.damaged("it lacks a row");
        }
        return heldRows.get(number % ROWS_PER_BLOCK);
    }

    private byte[] decompress(int block) {
        int start = block == 0 ? 0 : ends.readInt((block - 1L) * Integer.BYTES);
        byte[] packed = blocks.bytesAt(start, (long) ends.readInt((long) block * Integer.BYTES) - start);
        try {
            ByteArrayDataInput in = new ByteArrayDataInput(packed);
            int length = in.readInt();
            if (length < 0 || length > (long) GREATEST_EXPANSION * packed.length) {
                throw DocumentTable.FORMAT.damaged("a block has an impossible length");
            }
            byte[] plain = new byte[length];
            LZ4.decompress(in, length, plain, 0);
            return plain;
        } catch (IOException | IndexOutOfBoundsException e) {
            throw DocumentTable.FORMAT.damaged("a block does not decompress");
        }
    }
}
