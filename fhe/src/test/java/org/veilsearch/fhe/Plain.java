package org.veilsearch.fhe;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/** Runs a netlist without encryption. All input bits are one number, and so are all output bits. */
final class Plain {
    private Plain() {}

    static BigInteger run(Netlist netlist, BigInteger inputs) {
        BitSet signals = new BitSet();
        IntUnaryOperator value = literal -> signals.get(Netlist.signal(literal)) != Netlist.isNegated(literal) ? 1 : 0;
        for (int i = 0; i < netlist.inputBits(); i++) {
            signals.set(1 + i, inputs.testBit(i));
        }
        int next = netlist.firstNode();
        for (Netlist.Node node : netlist.nodes()) {
            int ones = Arrays.stream(node.inputs()).map(value).sum();
            signals.set(next++, node.gate() == Gate.MAJORITY ? ones >= 2 : ones % 2 == 1);
        }
        BigInteger outputs = BigInteger.ZERO;
        for (int i = 0; i < netlist.outputs().length; i++) {
            outputs = value.applyAsInt(netlist.outputs()[i]) == 1 ? outputs.setBit(i) : outputs;
        }
        return outputs;
    }

    static long run(Netlist netlist, long inputs) {
        return run(netlist, BigInteger.valueOf(inputs)).longValueExact();
    }
}
