package org.veilsearch.fhe;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.fhe.IntegerEvaluator.Binary;

/** The gates of each integer operation against {@code BigInteger}, in the clear, where many inputs can be tried. */
class ArithmeticTest {
    private static final Binary MULTIPLY = (math, x, y) -> new Multiplier(math).multiply(x, y);
    private static final Binary DIVIDE = (math, x, y) -> new Divider(math).divide(x, y);
    private static final Binary EQUAL = (math, x, y) -> new int[] {math.equal(x, y)};
    private static final Binary LESS_THAN = (math, x, y) -> new int[] {math.lessThan(x, y)};

    @ParameterizedTest
    @CsvSource({"false,false,false", "true,false,false", "false,true,false", "false,true,true", "true,true,true"})
    void everyOperationIsRightOnEveryShortPairAndAtTheEdgesOfLongOnes(boolean signed, boolean wide, boolean skips) {
        for (int width : new int[] {1, 2, 3, 4, 5, 13, 32}) {
            Type type = new Type(width, signed, wide, skips);
            for (Case operation : cases(type)) {
                Netlist netlist = type.build(operation.gates(), inputs(width, width));
                type.values().forEach(y -> type.check(netlist, operation, y));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"false,false,false", "false,true,true", "true,true,true"})
    void everyOperationIsRightWithAConstant(boolean signed, boolean wide, boolean skips) {
        for (int width : new int[] {1, 4, 11}) {
            Type type = new Type(width, signed, wide, skips);
            for (Case operation : cases(type)) {
                Case swapped = new Case(
                        operation.name() + ", swapped",
                        (math, x, y) -> operation.gates().build(math, y, x),
                        (x, y) -> operation.plain().apply(y, x));
                for (BigInteger y : type.values()) {
                    type.check(type.build(operation.gates(), constant(y, width)), operation, y);
                    type.check(type.build(swapped.gates(), constant(y, width)), swapped, y);
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"false,1", "false,2", "false,5", "false,16", "false,40", "true,1", "true,7", "true,16"})
    void aLookUpFindsEachEntryAndElseZero(boolean signed, int entries) {
        long[] table = new Random(entries).longs(entries, 1, 1 << 6).toArray();
        for (int width : new int[] {1, 4, 6}) {
            Type type = new Type(width, signed, true, true);
            Netlist netlist = type.build(lookUp(table, 6), new int[width]);
            for (long bits = 0; bits < 1 << width; bits++) {
                boolean inside = bits < entries && !(signed && bits >> (width - 1) == 1);
                assertThat(Plain.run(netlist, bits)).isEqualTo(inside ? table[(int) bits] : 0);
            }
        }
    }

    /** The manual states these. */
    @ParameterizedTest
    @CsvSource({"true,true,47,1114,1885", "true,false,63,1114,2141", "false,false,63,1489,2141"})
    void operationsOnThirtyTwoBitsTakeTheStatedBootstraps(
            boolean wide, boolean skips, int sum, int product, int division) {
        Type type = new Type(32, false, wide, skips);
        assertThat(List.of(Arithmetic::add, MULTIPLY, DIVIDE, LESS_THAN, EQUAL, Arithmetic::max).stream()
                        .map(operation ->
                                type.build(operation, inputs(32, 32)).nodes().size()))
                .containsExactly(sum, product, division, 32, 47, 96);
    }

    @Test
    void constantsSaveBootstraps() {
        Type type = new Type(32, false, true, true);
        assertThat(type.build(MULTIPLY, constant(BigInteger.valueOf(1024), 32)).nodes())
                .isEmpty();
        assertThat(type.build(DIVIDE, constant(BigInteger.valueOf(1024), 32)).nodes())
                .isEmpty();
        assertThat(type.build(MULTIPLY, constant(BigInteger.valueOf(0xffff), 32))
                        .nodes())
                .hasSizeLessThan(90);
        assertThat(type.build(DIVIDE, constant(BigInteger.TEN, 32)).nodes()).hasSizeLessThan(300);
        assertThat(type.build(EQUAL, constant(BigInteger.TEN, 32)).nodes()).hasSize(31);
        assertThat(type.build(lookUp(LongStream.range(0, 256).toArray(), 8), new int[32])
                        .nodes())
                .hasSize(23 + 8);
        assertThat(new Type(8, false, true, true)
                        .build(lookUp(new Random(1).longs(256, 0, 256).toArray(), 8), new int[8])
                        .nodes())
                .hasSize(550);
    }

    private static List<Case> cases(Type type) {
        int width = type.width();
        return List.of(
                new Case("add", Arithmetic::add, BigInteger::add),
                new Case("subtract", Arithmetic::subtract, BigInteger::subtract),
                new Case("multiply", MULTIPLY, BigInteger::multiply),
                new Case("square", (math, x, y) -> MULTIPLY.build(math, x, x), (x, y) -> x.pow(2)),
                new Case("checked add", Arithmetic::addWithOverflow, (x, y) -> type.flagged(x.add(y))),
                new Case("checked subtract", Arithmetic::subtractWithOverflow, (x, y) -> type.flagged(x.subtract(y))),
                new Case(
                        "checked multiply",
                        (math, x, y) -> new Multiplier(math).multiplyWithOverflow(x, y),
                        (x, y) -> type.flagged(x.multiply(y))),
                new Case(
                        "divide",
                        DIVIDE,
                        (x, y) -> y.signum() == 0
                                ? type.joined(ONE.negate(), x)
                                : type.joined(x.divide(y), x.remainder(y))),
                new Case("negate", (math, x, y) -> math.negateIf(Netlist.TRUE, x), (x, y) -> x.negate()),
                new Case("abs", (math, x, y) -> math.abs(x), (x, y) -> x.abs()),
                new Case("min", Arithmetic::min, BigInteger::min),
                new Case("max", Arithmetic::max, BigInteger::max),
                new Case("less than", LESS_THAN, (x, y) -> x.compareTo(y) < 0 ? ONE : ZERO),
                new Case("equal", EQUAL, (x, y) -> x.equals(y) ? ONE : ZERO),
                new Case("left", (math, x, y) -> math.shift(x, y, 1), (x, y) -> x.shiftLeft(distance(y, width))),
                new Case("right", (math, x, y) -> math.shift(x, y, -1), (x, y) -> x.shiftRight(distance(y, width))));
    }

    private static int distance(BigInteger y, int width) {
        return low(y, width).min(BigInteger.valueOf(width)).intValue();
    }

    private static BigInteger low(BigInteger value, int width) {
        return value.and(ONE.shiftLeft(width).subtract(ONE));
    }

    private static Binary lookUp(long[] table, int width) {
        List<int[]> entries = Arrays.stream(table)
                .mapToObj(entry -> constant(BigInteger.valueOf(entry), width))
                .toList();
        return (math, index, unused) -> math.lookUp(index, entries);
    }

    private static int[] inputs(int first, int count) {
        return IntStream.range(first, first + count).map(Netlist::input).toArray();
    }

    private static int[] constant(BigInteger value, int width) {
        return IntStream.range(0, width)
                .map(i -> value.testBit(i) ? Netlist.TRUE : Netlist.FALSE)
                .toArray();
    }

    private record Case(String name, Binary gates, BinaryOperator<BigInteger> plain) {}

    private record Type(int width, boolean signed, boolean wideParities, boolean skipsCarries) {
        Netlist build(Binary operation, int[] y) {
            NetlistBuilder gates = new NetlistBuilder(2 * width, wideParities);
            Netlist netlist =
                    gates.finish(operation.build(new Arithmetic(gates, signed, skipsCarries), inputs(0, width), y));
            assertThat(netlist.nodes().stream().allMatch(node -> wideParities || node.inputs().length <= 3))
                    .as("only gates that the set allows")
                    .isTrue();
            return netlist;
        }

        void check(Netlist netlist, Case operation, BigInteger y) {
            for (BigInteger x : values()) {
                BigInteger found = Plain.run(netlist, joined(x, y));
                BigInteger expected = low(operation.plain().apply(x, y), netlist.outputs().length);
                if (!found.equals(expected)) {
                    assertThat(found)
                            .as("%s of %s and %s in %s", operation.name(), x, y, this)
                            .isEqualTo(expected);
                }
            }
        }

        /** All of a short type. Of a long one, those around 0, its middle and its square root, and a few more. */
        List<BigInteger> values() {
            List<BigInteger> bits = new ArrayList<>();
            if (width <= 5) {
                LongStream.range(0, 1 << width).mapToObj(BigInteger::valueOf).forEach(bits::add);
            } else {
                BigInteger root = ONE.shiftLeft(width / 2);
                for (BigInteger edge : List.of(
                        ZERO, ONE.shiftLeft(width - 1), root, root.shiftRight(1).negate())) {
                    bits.addAll(List.of(edge.subtract(ONE), edge, edge.add(ONE)));
                }
                Random random = new Random(width);
                IntStream.of(3, width / 2, width, width, width)
                        .forEach(length -> bits.add(new BigInteger(length, random)));
            }
            return bits.stream().map(this::wrapped).toList();
        }

        BigInteger flagged(BigInteger exact) {
            return joined(exact, wrapped(exact).equals(exact) ? ZERO : ONE);
        }

        BigInteger joined(BigInteger lower, BigInteger upper) {
            return low(lower, width).or(low(upper, width).shiftLeft(width));
        }

        private BigInteger wrapped(BigInteger value) {
            return signed && value.testBit(width - 1)
                    ? low(value, width).subtract(ONE.shiftLeft(width))
                    : low(value, width);
        }
    }
}
