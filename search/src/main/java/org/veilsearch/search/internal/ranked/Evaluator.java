package org.veilsearch.search.internal.ranked;

import java.util.List;
import org.veilsearch.search.internal.PaillierGroup;

/** A back end as the server has it. Thread-safe. */
public interface Evaluator {
    static Evaluator decode(byte[] serverKey) {
        return LatticeEvaluator.KEYS.isKindOf(serverKey)
                ? new LatticeEvaluator(serverKey)
                : new PaillierEvaluator(PaillierGroup.decode(serverKey));
    }

    Shape shape();

    /** Fails unless the bytes can be summed and subtracted. What they encrypt is for the owner to audit. */
    void requireIndex(byte[] index);

    /** At least one is added. */
    byte[] sum(List<byte[]> added, List<byte[]> subtracted);

    /** Derives, ahead of any query, what scoring the group will read. */
    void prepare(Forest forest, Group group);

    /** Takes a {@link QueryKey.Question#message}. */
    Scorer open(byte[] query);

    /** The server's half of one query. Thread-safe. */
    interface Scorer {
        byte[] score(Forest forest, List<Group> groups);
    }
}
