package org.veilsearch.fhe;

/**
 * What one bootstrap computes from three bits. With the constant 0 or 1 as the third, and negations, which are free,
 * these two give every gate of two inputs.
 */
enum Gate {
    /** The sum, less an eighth of q. */
    MAJORITY(1, -1),

    /** Twice the sum. */
    PARITY(2, 0);

    static final int INPUTS = 3;

    private final int weight;
    private final int eighths;

    Gate(int weight, int eighths) {
        this.weight = weight;
        this.eighths = eighths;
    }

    int weight() {
        return weight;
    }

    int eighths() {
        return eighths;
    }
}
