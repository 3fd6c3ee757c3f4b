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
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Node, Integer> literals = new HashMap<>();

    NetlistBuilder(int inputBits) {
        this.firstNode = 1 + inputBits;
    }

    int and(int x, int y) {
        return majority(x, y, FALSE);
    }

    int or(int x, int y) {
        return majority(x, y, TRUE);
    }

    int xor(int x, int y) {
        return parity(x, y, FALSE);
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
                return in[i] == in[i + 1] ? in[i] : in[(i + 2) % Gate.INPUTS];
            }
        }
        // Negating every input negates the majority, so one of the two forms is enough.
        int flip = in[0] & 1;
        return add(new Node(Gate.MAJORITY, in[0] ^ flip, in[1] ^ flip, in[2] ^ flip)) ^ flip;
    }

    int parity(int x, int y, int z) {
        int[] in = sorted(x & ~1, y & ~1, z & ~1);
        if (in[0] == in[1] || in[1] == in[2]) {
            return x ^ y ^ z;
        }
        return add(new Node(Gate.PARITY, in[0], in[1], in[2])) ^ ((x ^ y ^ z) & 1);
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
                kept.add(new Node(nodes.get(i).gate(), in[0], in[1], in[2]));
            }
        }
        return new Netlist(
                firstNode - 1,
                List.copyOf(kept),
                Arrays.stream(outputs).map(rename).toArray());
    }

    private int add(Node node) {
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
