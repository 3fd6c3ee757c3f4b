package org.veilsearch.core.internal.ring;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Tables that the kernels read in place. */
final class DirectMemory {
    private static final int CACHE_LINE = 64;

    private DirectMemory() {}

    /** A zeroed buffer in the processor's byte order, which starts on a cache line. */
    static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocateDirect(Math.addExact(bytes, 2 * CACHE_LINE))
                .alignedSlice(CACHE_LINE)
                .slice(0, bytes)
                .order(ByteOrder.nativeOrder());
    }
}
