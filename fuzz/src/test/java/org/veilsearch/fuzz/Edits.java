package org.veilsearch.fuzz;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/**
 * An input that describes a large object by how it differs from a seed: a byte that chooses the seed, an {@code i32} by
 * which its length changes, and any number of (offset, count, bytes) to write over it. Negative offsets count from the end.
 */
final class Edits {
    private static final int EDIT_HEAD_BYTES = Integer.BYTES + 1;
    private static final int FIRST_FIELDS_BYTES = 32;
    private static final int MOST_GROWTH = 1 << 16;

    private Edits() {}

    /** For each seed, an input that leaves it as it is. It spells out the first fields, where lengths and counts are. */
    static List<byte[]> none(List<byte[]> seeds) {
        return IntStream.range(0, seeds.size())
                .mapToObj(index -> {
                    byte[] seed = seeds.get(index);
                    int end = Math.min(seed.length, Format.HEADER_BYTES + FIRST_FIELDS_BYTES);
                    int start = Math.min(end, Format.HEADER_BYTES);
                    return new Encoder()
                            .u8(index)
                            .i32(0)
                            .i32(start)
                            .u8(end - start)
                            .raw(Arrays.copyOfRange(seed, start, end))
                            .finish();
                })
                .toList();
    }

    static byte[] apply(byte[] input, List<byte[]> seeds) {
        if (input.length < 1 + Integer.BYTES) {
            return input;
        }
        ByteBuffer in = ByteBuffer.wrap(input);
        byte[] seed = seeds.get((in.get() & 0xff) % seeds.size());
        int change = in.getInt();
        byte[] object = resize(
                seed,
                seed.length + (change < 0 ? change % (seed.length - Format.CHECKSUM_BYTES) : change % MOST_GROWTH));
        while (in.remaining() >= EDIT_HEAD_BYTES) {
            int offset = Math.floorMod(in.getInt(), object.length);
            int count = in.get() & 0xff;
            in.get(object, offset, Math.min(count, Math.min(in.remaining(), object.length - offset)));
        }
        return object;
    }

    /** Keeps the last bytes last, since they may be the mark of a checksum. */
    private static byte[] resize(byte[] seed, int length) {
        byte[] resized = Arrays.copyOf(seed, length);
        System.arraycopy(
                seed,
                seed.length - Format.CHECKSUM_BYTES,
                resized,
                length - Format.CHECKSUM_BYTES,
                Format.CHECKSUM_BYTES);
        return resized;
    }
}
