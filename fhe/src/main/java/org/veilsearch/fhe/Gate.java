package org.veilsearch.fhe;

/**
 * What one bootstrap computes from a weighted sum of bits, each of which counts a quarter of q. With constants among the
 * inputs, and negations, which are free, these give every gate of two inputs.
 */
@SuppressWarnings("ImmutableEnumChecker") // The weights never leave it.
enum Gate {
    /** Whether at least two of three are 1. */
    MAJORITY(-1, 1, 1, 1),

    /** Whether three are not all alike. */
    MIXED(1, 1, 1, 1),

    /** Whether an odd number are 1. The fourth input needs {@link FheParameters#hasWideParities}. */
    PARITY(0, 2, 2, 2, 2),

    /**
     * The parity of two bits and the majority of three more, given the parity of those three: the three, less their
     * parity, are twice their majority. It needs {@link FheParameters#hasWideParities}.
     */
    PARITY_WITH_CARRY(0, 2, 2, 1, 1, 1, -1);

    private final int eighths;
    private final int[] weights;

    Gate(int eighths, int... weights) {
        this.eighths = eighths;
        this.weights = weights;
    }

    /** The eighths of q that are added to the sum. */
    int eighths() {
        return eighths;
    }

    int weight(int input) {
        return weights[input];
    }
}
