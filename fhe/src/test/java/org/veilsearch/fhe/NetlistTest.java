package org.veilsearch.fhe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The builder of netlists, in the clear, where every input can be tried. */
class NetlistTest {
    @Test
    void simplifyingKeepsTheFunctionAndLeavesNoEqualInputs() {
        Random random = new Random(1);
        for (int round = 0; round < 1000; round++) {
            NetlistBuilder gates = new NetlistBuilder(3, round % 2 == 0);
            // Each literal, and its truth table over the eight rows.
            List<int[]> known = new ArrayList<>(List.of(
                    new int[] {Netlist.FALSE, 0},
                    new int[] {Netlist.input(0), 0xaa},
                    new int[] {Netlist.input(1), 0xcc},
                    new int[] {Netlist.input(2), 0xf0}));
            for (int i = 0; i < 12; i++) {
                int[] w = pick(known, random);
                int[] x = pick(known, random);
                int[] y = pick(known, random);
                int[] z = pick(known, random);
                known.add(
                        switch (random.nextInt(5)) {
                            case 3 -> new int[] {gates.mixed(x[0], y[0], z[0]), (x[1] ^ y[1]) | (x[1] ^ z[1])};
                            case 4 -> new int[] {gates.parity(w[0], x[0], y[0], z[0]), w[1] ^ x[1] ^ y[1] ^ z[1]};
                            case 0 -> new int[] {gates.parity(x[0], y[0], z[0]), x[1] ^ y[1] ^ z[1]};
                            case 1 ->
                                new int[] {gates.majority(x[0], y[0], z[0]), (x[1] & y[1]) | (z[1] & (x[1] | y[1]))};
                            default -> new int[] {gates.mux(x[0], y[0], z[0]), (x[1] & y[1]) | (~x[1] & z[1])};
                        });
            }
            int[] output = pick(known, random);
            Netlist netlist = gates.finish(new int[] {output[0]});
            for (int row = 0; row < 8; row++) {
                assertThat(Plain.run(netlist, row)).isEqualTo(output[1] >> row & 1);
            }
            assertThat(netlist.nodes())
                    .doesNotHaveDuplicates()
                    .allMatch(node -> Arrays.stream(node.inputs())
                                    .map(Netlist::signal)
                                    .distinct()
                                    .count()
                            == node.inputs().length);
        }
    }

    private static int[] pick(List<int[]> known, Random random) {
        int[] one = known.get(random.nextInt(known.size()));
        return random.nextBoolean() ? one : new int[] {Netlist.not(one[0]), ~one[1]};
    }
}
