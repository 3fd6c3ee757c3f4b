package org.veilsearch.benchmarks;

import java.nio.ByteBuffer;

/** Keywords that never repeat. */
final class Keywords {
    private long count;

    byte[] next() {
        return ByteBuffer.allocate(Long.BYTES).putLong(count++).array();
    }
}
