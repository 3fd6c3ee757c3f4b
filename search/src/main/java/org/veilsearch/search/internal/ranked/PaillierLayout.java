package org.veilsearch.search.internal.ranked;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.search.ModulusSize;
import org.veilsearch.search.internal.LongNumbers;
import org.veilsearch.search.pir.PirLayout;

/**
 * How the paper's back end packs counters. A plaintext holds a block of consecutive 15-bit counters of each of a group's
 * 17 entries. They are interleaved, so moving an entry to its place is a shift by few bits.
 */
record PaillierLayout(ModulusSize size) {
    static final int COUNTER_BITS = 15;
    static final int FAN_OUT = 17;

    private static final Format INDEX = new Format("RPIX", 1, "ranked index");
    private static final int COUNTERS = 5000;

    /** Sums cover at most 289 documents, and 289 times this still fits a counter. */
    private static final int MAX_COUNTER = 113;

    private static final Map<ModulusSize, PirLayout> PIR = new ConcurrentHashMap<>();

    Shape shape() {
        return new Shape(COUNTERS, FAN_OUT, 2, MAX_COUNTER, pir().maxWanted(), false);
    }

    PirLayout pir() {
        return PIR.computeIfAbsent(size, unused -> PirLayout.of(blocks(), ciphertextBytes(), size));
    }

    int countersPerBlock() {
        return (size.bits() - 1) / (FAN_OUT * COUNTER_BITS);
    }

    int blocks() {
        return (COUNTERS + countersPerBlock() - 1) / countersPerBlock();
    }

    int ciphertextBytes() {
        return 2 * LongNumbers.width(size);
    }

    /** Where a counter of a group's entry starts in its block's plaintext. */
    int bit(int position, int entry) {
        return (position % countersPerBlock() * FAN_OUT + entry) * COUNTER_BITS;
    }

    byte[] encode(List<BigInteger> blocks) {
        return LongNumbers.write(INDEX.encoder(), ciphertextBytes(), blocks).finish();
    }

    List<BigInteger> decode(byte[] index) {
        return INDEX.decode(index, in -> LongNumbers.read(in, ciphertextBytes(), blocks()));
    }
}
