package org.veilsearch.fhe;

import java.math.BigInteger;

/** Runs a netlist without encryption. All input bits are one number, and so are all output bits. */
final class Plain {
    private Plain() {}

    static BigInteger run(Netlist netlist, BigInteger inputs) {
        int[] signals = new int[netlist.firstNode() + netlist.nodes().size()];
        for (int i = 0; i < netlist.inputBits(); i++) {
            signals[1 + i] = inputs.testBit(i) ? 1 : 0;
        }
        int next = netlist.firstNode();
        for (Netlist.Node node : netlist.nodes()) {
            int eighths = node.gate().eighths();
            for (int i = 0; i < node.inputs().length; i++) {
                eighths += 2 * node.gate().weight(i) * value(signals, node.inputs()[i]);
            }
            signals[next++] = bootstrap(eighths & 7);
        }
        BigInteger outputs = BigInteger.ZERO;
        for (int i = 0; i < netlist.outputs().length; i++) {
            outputs = value(signals, netlist.outputs()[i]) == 1 ? outputs.setBit(i) : outputs;
        }
        return outputs;
    }

    static long run(Netlist netlist, long inputs) {
        return run(netlist, BigInteger.valueOf(inputs)).longValueExact();
    }

    private static int bootstrap(int eighths) {
        if (eighths == 2 || eighths == 6) {
            throw new AssertionError("A gate's phase lies on the boundary between 0 and 1");
        }
        return eighths > 2 && eighths < 6 ? 1 : 0;
    }

    private static int value(int[] signals, int literal) {
        return signals[Netlist.signal(literal)] ^ (literal & 1);
    }
}
