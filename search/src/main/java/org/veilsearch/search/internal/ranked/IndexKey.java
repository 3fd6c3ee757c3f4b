package org.veilsearch.search.internal.ranked;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.search.internal.PaillierGroup;

/** A back end as a sender has it. Thread-safe. */
public interface IndexKey {
    static IndexKey decode(byte[] encoded) {
        return LatticeIndexKey.FORMAT.isKindOf(encoded)
                ? LatticeIndexKey.decode(encoded)
                : new PaillierIndexKey(PaillierGroup.decode(encoded));
    }

    byte[] encode();

    Shape shape();

    /** A document's index. It is a function of its arguments forever, so that the owner can audit it. The seed is fresh. */
    byte[] encrypt(int[] counters, SecretBytes seed);
}
