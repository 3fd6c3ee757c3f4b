package org.veilsearch.fhe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The gates behind circuits and integers, in the clear, where every input can be tried. */
class NetlistTest {
    @Test
    void simplifyingKeepsTheFunctionAndLeavesNoEqualInputs() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            NetlistBuilder gates = new NetlistBuilder(3);
            // Each literal, and its truth table over the eight rows.
            List<int[]> known = new ArrayList<>(List.of(
                    new int[] {Netlist.FALSE, 0},
                    new int[] {Netlist.input(0), 0xaa},
                    new int[] {Netlist.input(1), 0xcc},
                    new int[] {Netlist.input(2), 0xf0}));
            for (int i = 0; i < 12; i++) {
                int[] x = pick(known, random);
                int[] y = pick(known, random);
                int[] z = pick(known, random);
                known.add(
                        switch (random.nextInt(3)) {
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
                            == 3);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void arithmeticIsRightOnEveryPair(int width) {
        check(width, Arithmetic::add, Long::sum);
        check(width, Arithmetic::subtract, (x, y) -> x - y);
        check(width, Arithmetic::multiply, (x, y) -> x * y);
        check(width, Arithmetic::min, Math::min);
        check(width, Arithmetic::max, Math::max);
        check(width, (gates, x, y) -> new int[] {gates.lessThan(x, y)}, (x, y) -> x < y ? 1 : 0);
        check(width, (gates, x, y) -> new int[] {gates.equal(x, y)}, (x, y) -> x == y ? 1 : 0);
        check(width, (gates, x, y) -> gates.shift(x, y, 1), (x, y) -> x << y);
        check(width, (gates, x, y) -> gates.shift(x, y, -1), (x, y) -> x >> y);
    }

    @Test
    void addersAndSelectorsTakeTwoBootstrapsABit() {
        assertThat(build(32, Arithmetic::add).nodes()).hasSize(63);
        assertThat(build(32, Arithmetic::max).nodes()).hasSize(32 + 64);
        assertThat(build(32, Arithmetic::multiply).nodes()).hasSizeLessThan(32 * 32 * 3 / 2);
    }

    private static int[] pick(List<int[]> known, Random random) {
        int[] one = known.get(random.nextInt(known.size()));
        return random.nextBoolean() ? one : new int[] {Netlist.not(one[0]), ~one[1]};
    }

    private static void check(int width, Operation operation, LongBinaryOperator plain) {
        Netlist netlist = build(width, operation);
        long mask = (1L << width) - 1;
        for (long pair = 0; pair < 1L << (2 * width); pair++) {
            assertThat(Plain.run(netlist, pair)).isEqualTo(plain.applyAsLong(pair & mask, pair >> width) & mask);
        }
    }

    private static Netlist build(int width, Operation operation) {
        NetlistBuilder gates = new NetlistBuilder(2 * width);
        int[] inputs = IntStream.range(0, 2 * width).map(Netlist::input).toArray();
        return gates.finish(operation.build(
                new Arithmetic(gates), Arrays.copyOf(inputs, width), Arrays.copyOfRange(inputs, width, 2 * width)));
    }

    private interface Operation {
        int[] build(Arithmetic gates, int[] x, int[] y);
    }
}
