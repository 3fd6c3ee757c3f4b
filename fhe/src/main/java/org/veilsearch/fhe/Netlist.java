package org.veilsearch.fhe;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    static boolean isConstant(int literal) {
        return signal(literal) == 0;
    }

    static int not(int literal) {
        return literal ^ 1;
    }

    int firstNode() {
        return 1 + inputBits;
    }

    /** A gate on literals. Two nodes with the same gate and inputs are equal. */
    record Node(Gate gate, int... inputs) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Node node && gate == node.gate && Arrays.equals(inputs, node.inputs);
        }

        @Override
        public int hashCode() {
            return 31 * Arrays.hashCode(inputs) + gate.hashCode();
        }
    }
}
