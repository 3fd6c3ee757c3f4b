package org.veilsearch.fhe;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.veilsearch.fuzz.Parser;

/** Circuits in Bristol Fashion. Each is scheduled to its end, without the cost of its gates. */
public final class CircuitParsers {
    private static final String CIRCUIT = """
            7 12
            2 2 2
            1 2

            2 1 0 2 4 XOR
            2 1 1 4 5 AND
            1 1 5 6 INV
            1 1 1 7 EQ
            4 2 0 6 3 7 8 9 MAND
            1 1 8 10 EQW
            2 1 9 4 11 XOR
            """;

    private CircuitParsers() {}

    public static List<Parser> all() {
        return List.of(Parser.of(
                "circ", CircuitParsers::run, CIRCUIT.getBytes(UTF_8), ("\uFEFF" + CIRCUIT).getBytes(UTF_16LE)));
    }

    private static void run(byte[] bytes) {
        Netlist netlist;
        try {
            netlist = BristolReader.read(CircuitLines.of(new ByteArrayInputStream(bytes)))
                    .netlist();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        BitSet known = new BitSet();
        known.set(0, netlist.firstNode());
        Schedule schedule = new Schedule(netlist);
        while (schedule.done() < netlist.nodes().size()) {
            List<Integer> ready = schedule.take(1);
            Parser.check(!ready.isEmpty(), "the schedule is stuck");
            for (int node : ready) {
                requireKnown(netlist.nodes().get(node).inputs(), known);
                known.set(netlist.firstNode() + node);
                schedule.finish(node);
            }
        }
        requireKnown(netlist.outputs(), known);
    }

    private static void requireKnown(int[] literals, BitSet known) {
        Parser.check(
                Arrays.stream(literals).allMatch(literal -> known.get(Netlist.signal(literal))),
                "a wire is read before it is set");
    }
}
