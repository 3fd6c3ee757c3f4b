package org.veilsearch.fhe;

import static org.veilsearch.fhe.Netlist.FALSE;
import static org.veilsearch.fhe.Netlist.TRUE;
import static org.veilsearch.fhe.Netlist.literal;
import static org.veilsearch.fhe.Netlist.not;
import static org.veilsearch.fhe.Netlist.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.veilsearch.fhe.Netlist.Node;

/**
 * Makes a netlist from gates on literals. It leaves out gates that constants or equal inputs decide, gates that it
 * already has, and gates that no output needs.
 */
final class NetlistBuilder {
    private final int firstNode;
    private final boolean wideParities;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Node, Integer> literals = new HashMap<>();

    NetlistBuilder(int inputBits, boolean wideParities) {
        this.firstNode = 1 + inputBits;
        this.wideParities = wideParities;
    }

    int and(int x, int y) {
        return majority(x, y, FALSE);
    }

    int or(int x, int y) {
        return majority(x, y, TRUE);
    }

    int xor(int x, int y) {
        return parity(x, y);
    }

    int mux(int condition, int ifTrue, int ifFalse) {
        if (ifTrue == FALSE || ifTrue == TRUE) {
            return majority(ifTrue, ifFalse, not(condition) ^ ifTrue);
        }
        return majority(ifTrue, ifFalse, xor(condition, ifFalse));
    }

    int majority(int x, int y, int z) {
        int[] in = sorted(x, y, z);
        for (int i = 0; i < 2; i++) {
            if (signal(in[i]) == signal(in[i + 1])) {
                return in[i] == in[i + 1] ? in[i] : in[(i + 2) % in.length];
            }
        }
        // Negating every input negates the majority, so one of the two forms is enough.
        int flip = in[0] & 1;
        return add(new Node(Gate.MAJORITY, in[0] ^ flip, in[1] ^ flip, in[2] ^ flip)) ^ flip;
    }

    /** Whether they are not all alike. */
    int mixed(int x, int y, int z) {
        int[] in = sorted(x, y, z);
        for (int i = 0; i < 2; i++) {
            if (signal(in[i]) == signal(in[i + 1])) {
                return in[i] == in[i + 1] ? xor(in[i], in[(i + 2) % in.length]) : TRUE;
            }
        }
        int flip = in[0] & 1;
        return Netlist.isConstant(in[0])
                ? or(in[1] ^ flip, in[2] ^ flip)
                : add(new Node(Gate.MIXED, in[0] ^ flip, in[1] ^ flip, in[2] ^ flip));
    }

    /** Of up to four. It takes a second gate where the set does not allow so many. */
    int parity(int... inputs) {
        int[] in = new int[inputs.length];
        int count = 0;
        int flip = 0;
        for (int input : sorted(inputs.clone())) {
            flip ^= input & 1;
            if (count > 0 && signal(in[count - 1]) == signal(input)) {
                in[--count] = FALSE;
            } else if (!Netlist.isConstant(input)) {
                in[count++] = input & ~1;
            }
        }
        if (count > 3 && !wideParities) {
            return xor(parity(in[0], in[1], in[2]), in[3]) ^ flip;
        }
        return (count < 2 ? in[0] : add(new Node(Gate.PARITY, Arrays.copyOf(in, count)))) ^ flip;
    }

    /** The parity of a, b and the majority of the others. That majority needs no gate where the set allows it. */
    int parityWithCarry(int a, int b, int x, int y, int z) {
        int carry = majority(x, y, z);
        boolean folds = signal(a) == signal(b) || carry == x || carry == y || carry == z;
        return folds || !wideParities
                ? parity(a, b, carry)
                : add(new Node(Gate.PARITY_WITH_CARRY, a, b, x, y, z, parity(x, y, z)));
    }

    Netlist finish(int[] outputs) {
        BitSet needed = new BitSet();
        Arrays.stream(outputs).forEach(output -> needed.set(signal(output)));
        for (int i = nodes.size() - 1; i >= 0; i--) {
            if (needed.get(firstNode + i)) {
                Arrays.stream(nodes.get(i).inputs()).forEach(input -> needed.set(signal(input)));
            }
        }
        int[] moved = new int[nodes.size()];
        IntUnaryOperator rename = old -> signal(old) < firstNode ? old : moved[signal(old) - firstNode] ^ (old & 1);
        List<Node> kept = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            if (needed.get(firstNode + i)) {
                int[] in = Arrays.stream(nodes.get(i).inputs()).map(rename).toArray();
                moved[i] = literal(firstNode + kept.size());
                kept.add(new Node(nodes.get(i).gate(), in));
            }
        }
        return new Netlist(
                firstNode - 1,
                List.copyOf(kept),
                Arrays.stream(outputs).map(rename).toArray());
    }

    /** The node as it is, without simplifying. */
    int add(Node node) {
        return literals.computeIfAbsent(node, added -> {
            nodes.add(added);
            return literal(firstNode + nodes.size() - 1);
        });
    }

    private static int[] sorted(int... inputs) {
        Arrays.sort(inputs);
        return inputs;
    }
}
