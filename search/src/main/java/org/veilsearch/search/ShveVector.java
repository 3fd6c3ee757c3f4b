package org.veilsearch.search;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;

/** The server's half of SHVE: an encrypted vector, at 16 bytes a position. Thread-safe. */
public final class ShveVector {
    static final Format FORMAT = new Format("SHVC", 1, "SHVE vector");

    private final ByteBuffer cells;

    private ShveVector(ByteBuffer cells) {
        this.cells = cells.order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Uses the bytes in place. Damaged cells only fail to match, so whoever stores them must keep a checksum. */
    public static ShveVector wrap(ByteBuffer encoded) {
        return FORMAT.decode(
                encoded, in -> new ShveVector(in.view((long) in.i32(0, Integer.MAX_VALUE) * Primitives.BLOCK_BYTES)));
    }

    /** The number of positions. */
    public int width() {
        return cells.remaining() / Primitives.BLOCK_BYTES;
    }

    /** Whether the vector agrees with the token's pattern. A token of another key does not match. */
    public boolean matches(ShveToken token) {
        return prove(token) != null;
    }

    /** The cells at these positions, end to end. */
    byte[] cellsAt(int[] positions) {
        byte[] found = new byte[positions.length * Primitives.BLOCK_BYTES];
        for (int i = 0; i < positions.length; i++) {
            int from = positions[i] * Primitives.BLOCK_BYTES;
            Blocks.setWord(found, i * Primitives.BLOCK_BYTES, cells.getLong(from));
            Blocks.setWord(found, i * Primitives.BLOCK_BYTES + Long.BYTES, cells.getLong(from + Long.BYTES));
        }
        return found;
    }

    /** What shows the key's holder that the token matched, if it did. */
    byte @Nullable [] prove(ShveToken token) {
        int[] positions = token.positions();
        if (positions[positions.length - 1] >= width()) {
            throw new DamagedDataException(
                    "The SHVE token tests position %s of a vector of width %s; make it for this vector"
                            .formatted(positions[positions.length - 1], width()));
        }
        long low = 0;
        long high = 0;
        for (int position : positions) {
            low ^= cells.getLong(position * Primitives.BLOCK_BYTES);
            high ^= cells.getLong(position * Primitives.BLOCK_BYTES + Long.BYTES);
        }
        return token.unmask(low, high);
    }
}
