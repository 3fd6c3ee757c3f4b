package org.veilsearch.fhe;

import java.util.List;

/**
 * Gates in an order of evaluation. Signal 0 is the constant 0, the input bits follow, and then each node's output. A
 * literal is twice a signal, plus 1 if it is negated.
 *
 * @param outputs literals
 */
record Netlist(int inputBits, List<Node> nodes, int[] outputs) {
    static final int FALSE = 0;
    static final int TRUE = 1;

    static int input(int index) {
        return literal(1 + index);
    }

    static int literal(int signal) {
        return 2 * signal;
    }

    static int signal(int literal) {
        return literal >> 1;
    }

    static boolean isNegated(int literal) {
        return (literal & 1) != 0;
    }

    static int not(int literal) {
        return literal ^ 1;
    }

    int firstNode() {
        return 1 + inputBits;
    }

    /** A gate on three literals. */
    record Node(Gate gate, int x, int y, int z) {
        int[] inputs() {
            return new int[] {x, y, z};
        }
    }
}
