package org.veilsearch.fuzz;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;

/** An input read as a row of choices. Any bytes are valid, and each choice after their end is the first on offer. */
public final class Choices {
    private final ByteBuffer in;

    Choices(byte[] input) {
        this.in = ByteBuffer.wrap(input);
    }

    public boolean hasMore() {
        return in.hasRemaining();
    }

    /** From 0 to below the bound. It takes as few bytes as it can, so that one changed byte changes one choice. */
    public int below(int bound) {
        long value = 0;
        for (long reach = 1; reach < bound; reach <<= Byte.SIZE) {
            value = value << Byte.SIZE | (in.hasRemaining() ? in.get() & 0xff : 0);
        }
        return (int) (value % bound);
    }

    public boolean flag() {
        return below(2) == 1;
    }

    public <T> T of(List<T> options) {
        return options.get(below(options.size()));
    }

    public byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        in.get(bytes, 0, Math.min(count, in.remaining()));
        return bytes;
    }

    /** From 0 to below the bound, and often at either end or beside a power of two, where carries run furthest. */
    public BigInteger below(BigInteger bound) {
        BigInteger number = switch (below(4)) {
            case 0 -> BigInteger.valueOf(below(256));
            case 1 -> BigInteger.valueOf(-1 - below(256));
            case 2 -> BigInteger.ONE.shiftLeft(below(bound.bitLength())).subtract(BigInteger.valueOf(below(2)));
            default -> new BigInteger(1, bytes(below(bound.bitLength() / Byte.SIZE + 2)));
        };
        return number.mod(bound);
    }
}
