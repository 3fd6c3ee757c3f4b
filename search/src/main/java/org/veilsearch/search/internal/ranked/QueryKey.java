package org.veilsearch.search.internal.ranked;

import java.util.Arrays;
import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.search.ModulusSize;
import org.veilsearch.search.paillier.PaillierPrivateKey;

/** A back end as the owner has it. Thread-safe. */
public interface QueryKey {
    static QueryKey generateLattice() {
        return new LatticeQueryKey(SecretBytes.random(Primitives.KEY_BYTES));
    }

    static QueryKey generatePaillier(ModulusSize size) {
        return new PaillierQueryKey(PaillierPrivateKey.generate(size));
    }

    static QueryKey decode(SecretBytes encoded) {
        return LatticeQueryKey.FORMAT.isKindOf(encoded.expose())
                ? LatticeQueryKey.decode(encoded)
                : new PaillierQueryKey(PaillierPrivateKey.decode(encoded));
    }

    SecretBytes encode();

    /** Makes a key for senders. Keep it: another call may give another. */
    IndexKey newIndexKey();

    /** Makes what {@link Evaluator#decode} takes. */
    byte[] newServerKey();

    /** Starts a query for the sum of these distinct counters. */
    default Question ask(int[] positions) {
        int[] ones = new int[positions.length];
        Arrays.fill(ones, 1);
        return ask(positions, ones);
    }

    /** The same with each counter times its weight. The weights must be ones that {@link Shape#allowsWeights}. */
    Question ask(int[] positions, int[] weights);

    /** One query. */
    interface Question {
        byte[] message();

        /** The bounds of the entries of groups that have these sizes. */
        List<int[]> decode(byte[] answer, int[] groupSizes);
    }
}
