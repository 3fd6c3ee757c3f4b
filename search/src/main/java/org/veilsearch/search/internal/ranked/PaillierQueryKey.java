package org.veilsearch.search.internal.ranked;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.search.paillier.PaillierPrivateKey;
import org.veilsearch.search.pir.PirQuery;

/** The paper's back end, for the owner. One PIR query fetches the same blocks of every group that a search visits. */
record PaillierQueryKey(PaillierPrivateKey key) implements QueryKey {
    @Override
    public SecretBytes encode() {
        return key.encode();
    }

    @Override
    public IndexKey newIndexKey() {
        return IndexKey.decode(key.publicKey().encode());
    }

    @Override
    public byte[] newServerKey() {
        return key.publicKey().encode();
    }

    @Override
    public Question ask(int[] positions, int[] weights) {
        PaillierLayout layout = new PaillierLayout(key.publicKey().size());
        PirQuery query = PirQuery.of(
                layout.pir(),
                Arrays.stream(positions)
                        .map(position -> position / layout.countersPerBlock())
                        .toArray());
        return new Question() {
            @Override
            public byte[] message() {
                return query.message();
            }

            @Override
            public List<int[]> decode(byte[] answer, int[] groupSizes) {
                return PaillierEvaluator.ANSWER.decode(
                        answer,
                        in -> Arrays.stream(groupSizes)
                                .mapToObj(size -> bounds(query.decode(in.bytes()), size))
                                .toList());
            }

            private int[] bounds(Map<Integer, byte[]> blocks, int size) {
                Map<Integer, BigInteger> plaintexts = blocks.entrySet().parallelStream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                block -> key.decrypt(key.publicKey().ciphertext(new BigInteger(1, block.getValue())))));
                int[] bounds = new int[size];
                for (int i = 0; i < positions.length; i++) {
                    int position = positions[i];
                    BigInteger plaintext = requireNonNull(plaintexts.get(position / layout.countersPerBlock()));
                    for (int entry = 0; entry < size; entry++) {
                        int counter = plaintext
                                        .shiftRight(layout.bit(position, entry))
                                        .intValue()
                                & ((1 << PaillierLayout.COUNTER_BITS) - 1);
                        bounds[entry] += weights[i] * counter;
                    }
                }
                return bounds;
            }
        };
    }
}
