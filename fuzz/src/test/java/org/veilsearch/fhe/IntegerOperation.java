package org.veilsearch.fhe;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One operation on two integers, three times over: on ciphertexts, as gates, and on plain numbers. */
record IntegerOperation(
        String name, OnCiphertexts encrypted, IntegerEvaluator.Binary gates, Function<Operands, BigInteger> plain) {
    private static final long[] TABLE = {5, 0, 7, 7, 2};
    private static final int TABLE_WIDTH = 3;

    static final List<IntegerOperation> ALL = List.of(
            exact("add", IntegerEvaluator::add, Arithmetic::add, BigInteger::add),
            exact("subtract", IntegerEvaluator::subtract, Arithmetic::subtract, BigInteger::subtract),
            exact(
                    "multiply",
                    IntegerEvaluator::multiply,
                    (math, x, y) -> new Multiplier(math).multiply(x, y),
                    BigInteger::multiply),
            checked("add", IntegerEvaluator::addWithOverflow, Arithmetic::addWithOverflow, BigInteger::add),
            checked(
                    "subtract",
                    IntegerEvaluator::subtractWithOverflow,
                    Arithmetic::subtractWithOverflow,
                    BigInteger::subtract),
            checked(
                    "multiply",
                    IntegerEvaluator::multiplyWithOverflow,
                    (math, x, y) -> new Multiplier(math).multiplyWithOverflow(x, y),
                    BigInteger::multiply),
            exact(
                    "divide",
                    IntegerEvaluator::divide,
                    (math, x, y) -> Arrays.copyOf(new Divider(math).divide(x, y), x.length),
                    (x, y) -> y.signum() == 0 ? ONE.negate() : x.divide(y)),
            exact(
                    "remainder",
                    IntegerEvaluator::remainder,
                    (math, x, y) -> Arrays.copyOfRange(new Divider(math).divide(x, y), x.length, 2 * x.length),
                    (x, y) -> y.signum() == 0 ? x : x.remainder(y)),
            exact(
                    "negate",
                    (server, x, y) -> server.negate(x),
                    (math, x, y) -> math.negateIf(Netlist.TRUE, x),
                    (x, y) -> x.negate()),
            exact("abs", (server, x, y) -> server.abs(x), (math, x, y) -> math.abs(x), (x, y) -> x.abs()),
            exact(
                    "lessThan",
                    (server, x, y) -> EncryptedInteger.of(List.of(server.lessThan(x, y))),
                    (math, x, y) -> new int[] {math.lessThan(x, y)},
                    (x, y) -> x.compareTo(y) < 0 ? ONE : ZERO),
            exact(
                    "equal",
                    (server, x, y) -> EncryptedInteger.of(List.of(server.equal(x, y))),
                    (math, x, y) -> new int[] {math.equal(x, y)},
                    (x, y) -> x.equals(y) ? ONE : ZERO),
            exact("min", IntegerEvaluator::min, Arithmetic::min, BigInteger::min),
            exact("max", IntegerEvaluator::max, Arithmetic::max, BigInteger::max),
            exact("and", IntegerEvaluator::and, Arithmetic::and, BigInteger::and),
            exact("or", IntegerEvaluator::or, Arithmetic::or, BigInteger::or),
            exact("xor", IntegerEvaluator::xor, Arithmetic::xor, BigInteger::xor),
            exact(
                    "select",
                    (server, x, y) -> server.select(y.bit(0), x, y),
                    (math, x, y) -> math.select(y[0], x, y),
                    (x, y) -> y.testBit(0) ? x : y),
            exact(
                    "lookUp",
                    (server, x, y) -> server.lookUp(x, TABLE, TABLE_WIDTH),
                    (math, x, y) -> math.lookUp(x, tableAsLiterals()),
                    (x, y) -> x.signum() >= 0 && x.longValueExact() < TABLE.length
                            ? BigInteger.valueOf(TABLE[x.intValue()])
                            : ZERO),
            new IntegerOperation(
                    "shiftLeft",
                    IntegerEvaluator::shiftLeft,
                    (math, x, y) -> math.shift(x, y, 1),
                    in -> in.x.shiftLeft(in.distance())),
            new IntegerOperation(
                    "shiftRight",
                    IntegerEvaluator::shiftRight,
                    (math, x, y) -> math.shift(x, y, -1),
                    in -> in.x.shiftRight(in.distance())));

    private static IntegerOperation exact(
            String name, OnCiphertexts encrypted, IntegerEvaluator.Binary gates, BinaryOperator<BigInteger> plain) {
        return new IntegerOperation(name, encrypted, gates, in -> plain.apply(in.x, in.y));
    }

    /** Its result is the wrapped value, with the overflow as one more bit on top. */
    private static IntegerOperation checked(
            String name, WithOverflow encrypted, IntegerEvaluator.Binary gates, BinaryOperator<BigInteger> plain) {
        return new IntegerOperation(
                name + "WithOverflow",
                (server, x, y) -> {
                    IntegerEvaluator.Checked result = encrypted.apply(server, x, y);
                    return EncryptedInteger.of(IntStream.rangeClosed(0, x.width())
                            .mapToObj(i -> i < x.width() ? result.value().bit(i) : result.overflow())
                            .toList());
                },
                gates,
                in -> {
                    BigInteger exact = plain.apply(in.x, in.y);
                    return in.fits(exact) ? exact.clearBit(in.width) : exact.setBit(in.width);
                });
    }

    private static List<int[]> tableAsLiterals() {
        return Arrays.stream(TABLE)
                .mapToObj(entry -> IntStream.range(0, TABLE_WIDTH)
                        .map(i -> (entry >> i & 1) == 1 ? Netlist.TRUE : Netlist.FALSE)
                        .toArray())
                .toList();
    }

    record Operands(BigInteger x, BigInteger y, int width, boolean signed) {
        boolean fits(BigInteger value) {
            return signed ? value.bitLength() < width : value.signum() >= 0 && value.bitLength() <= width;
        }

        /** A distance is y read as unsigned, and all from the width up give the same result. */
        int distance() {
            return y.mod(ONE.shiftLeft(width)).min(BigInteger.valueOf(width)).intValue();
        }
    }

    interface OnCiphertexts {
        EncryptedInteger apply(IntegerEvaluator server, EncryptedInteger x, EncryptedInteger y);
    }

    private interface WithOverflow {
        IntegerEvaluator.Checked apply(IntegerEvaluator server, EncryptedInteger x, EncryptedInteger y);
    }
}
