package org.veilsearch.search.internal.ranked;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.search.internal.PaillierGroup;

/** The paper's back end, for a sender. */
record PaillierIndexKey(PaillierGroup key) implements IndexKey {
    @Override
    public byte[] encode() {
        return key.encode();
    }

    @Override
    public Shape shape() {
        return new PaillierLayout(key.size()).shape();
    }

    @Override
    public byte[] encrypt(int[] counters, SecretBytes seed) {
        PaillierLayout layout = new PaillierLayout(key.size());
        List<BigInteger> blocks = new ArrayList<>(Collections.nCopies(layout.blocks(), BigInteger.ZERO));
        for (int position = 0; position < counters.length; position++) {
            int block = position / layout.countersPerBlock();
            blocks.set(
                    block,
                    blocks.get(block).add(BigInteger.valueOf(counters[position]).shiftLeft(layout.bit(position, 0))));
        }
        List<BigInteger> zeros = key.zeros(blocks.size(), seed);
        return layout.encode(IntStream.range(0, blocks.size())
                .mapToObj(i -> key.encrypt(blocks.get(i).mod(key.modulus()), zeros.get(i)))
                .toList());
    }
}
