package org.veilsearch.search;

import java.nio.ByteBuffer;

/** How a keyword enters a PRF. */
final class Keywords {
    private Keywords() {}

    /** UTF-16, because UTF-8 would give two keywords with different unpaired surrogates the same bytes. */
    static byte[] toBytes(String keyword) {
        ByteBuffer bytes = ByteBuffer.allocate(Character.BYTES * keyword.length());
        bytes.asCharBuffer().put(keyword);
        return bytes.array();
    }
}
