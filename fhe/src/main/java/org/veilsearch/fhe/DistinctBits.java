package org.veilsearch.fhe;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Names ciphertexts by literals, so that a {@link NetlistBuilder} sees which are constants, which are the same and which
 * are each other's negation. Contents are compared, since a gate that is run twice gives equal ciphertexts.
 */
final class DistinctBits {
    private final GateEngine engine;
    private final Map<IntBuffer, Integer> literals = new HashMap<>();
    private final List<int[]> bySignal = new ArrayList<>();

    DistinctBits(GateEngine engine) {
        this.engine = engine;
        add(engine.constant(false));
    }

    int literalOf(int[] vector) {
        Integer same = literals.get(IntBuffer.wrap(vector));
        if (same != null) {
            return same;
        }
        Integer opposite = literals.get(IntBuffer.wrap(engine.not(vector)));
        return opposite == null ? add(vector) : Netlist.not(opposite);
    }

    int[] vectorOf(int literal) {
        int[] vector = bySignal.get(Netlist.signal(literal));
        return Netlist.isNegated(literal) ? engine.not(vector) : vector;
    }

    /** The input bits of a netlist on these literals. */
    List<int[]> inputs() {
        return bySignal.subList(1, bySignal.size());
    }

    private int add(int[] vector) {
        int literal = Netlist.literal(bySignal.size());
        bySignal.add(vector);
        literals.put(IntBuffer.wrap(vector), literal);
        return literal;
    }
}
