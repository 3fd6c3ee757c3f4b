package org.veilsearch.search;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.curve.P256;

/** Keeps the documents' scalars during a set-up, which needs each once for every keyword of its document. Thread-safe. */
final class DocumentScalars {
    private static final int SCALAR = P256.SCALAR_BYTES;

    private final CrossKeys keys;

    /** By number. Where the numbers are too far apart for that, each scalar is worked out whenever it is needed. */
    private final byte @Nullable [] table;

    DocumentScalars(CrossKeys keys, Postings postings) {
        this.keys = keys;
        int highest = postings.lists().values().stream()
                .mapToInt(list -> list[list.length - 1])
                .max()
                .orElse(0);
        this.table = highest < postings.paddedPairs() / 2
                ? keys.documentScalars(IntStream.rangeClosed(0, highest).toArray())
                : null;
    }

    byte[] of(int[] documents) {
        if (table == null) {
            return keys.documentScalars(documents);
        }
        byte[] scalars = new byte[Math.multiplyExact(documents.length, SCALAR)];
        for (int i = 0; i < documents.length; i++) {
            Blocks.copy(table, documents[i] * SCALAR, scalars, i * SCALAR, SCALAR);
        }
        return scalars;
    }
}
