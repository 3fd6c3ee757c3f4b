package org.veilsearch.fhe;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Arithmetic on encrypted unsigned integers, from {@link EvaluationKey#integers}. Operands have the same width w, and so
 * has the result, which wraps around modulo 2^w. {@link EncryptedInteger#resize} makes room first.
 */
public final class IntegerEvaluator {
    private final EvaluationKey key;
    private final int threads;

    IntegerEvaluator(EvaluationKey key, int threads) {
        this.key = key;
        this.threads = threads;
    }

    /** Two bootstraps a bit. */
    public EncryptedInteger add(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::add);
    }

    /** Two bootstraps a bit. */
    public EncryptedInteger subtract(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::subtract);
    }

    /** About 1.5 w^2 bootstraps. */
    public EncryptedInteger multiply(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::multiply);
    }

    /** One bootstrap a bit. Swap the operands for "greater than". */
    public EncryptedBit lessThan(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, (gates, a, b) -> new int[] {gates.lessThan(a, b)}).bit(0);
    }

    /** One bootstrap a bit. */
    public EncryptedBit lessOrEqual(EncryptedInteger x, EncryptedInteger y) {
        return key.not(lessThan(y, x));
    }

    /** Two bootstraps a bit. */
    public EncryptedBit equal(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, (gates, a, b) -> new int[] {gates.equal(a, b)}).bit(0);
    }

    /** Three bootstraps a bit. */
    public EncryptedInteger min(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::min);
    }

    /** Three bootstraps a bit. */
    public EncryptedInteger max(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::max);
    }

    /** Two bootstraps a bit. */
    public EncryptedInteger select(EncryptedBit condition, EncryptedInteger ifTrue, EncryptedInteger ifFalse) {
        requireSameWidth(ifTrue, ifFalse);
        return run(
                List.of(EncryptedInteger.of(List.of(condition)), ifTrue, ifFalse),
                (gates, in) -> gates.select(in[0][0], in[1], in[2]));
    }

    /** Bitwise, at one bootstrap a bit. */
    public EncryptedInteger and(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::and);
    }

    /** Bitwise, at one bootstrap a bit. */
    public EncryptedInteger or(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::or);
    }

    /** Bitwise, at one bootstrap a bit. */
    public EncryptedInteger xor(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::xor);
    }

    /** Takes no bootstrap. */
    public EncryptedInteger not(EncryptedInteger x) {
        return run(List.of(x), (gates, in) -> Arithmetic.not(in[0]));
    }

    /** Takes no bootstrap. A distance of w or more gives 0. */
    public EncryptedInteger shiftLeft(EncryptedInteger x, int distance) {
        return run(List.of(x), (gates, in) -> Arithmetic.shift(in[0], checkDistance(distance)));
    }

    /** Takes no bootstrap. A distance of w or more gives 0. */
    public EncryptedInteger shiftRight(EncryptedInteger x, int distance) {
        return run(List.of(x), (gates, in) -> Arithmetic.shift(in[0], -checkDistance(distance)));
    }

    /** About 2 log w bootstraps a bit. The distance may have any width, and w or more gives 0. */
    public EncryptedInteger shiftLeft(EncryptedInteger x, EncryptedInteger distance) {
        return run(List.of(x, distance), (gates, in) -> gates.shift(in[0], in[1], 1));
    }

    /** About 2 log w bootstraps a bit. The distance may have any width, and w or more gives 0. */
    public EncryptedInteger shiftRight(EncryptedInteger x, EncryptedInteger distance) {
        return run(List.of(x, distance), (gates, in) -> gates.shift(in[0], in[1], -1));
    }

    private EncryptedInteger binary(EncryptedInteger x, EncryptedInteger y, Binary operation) {
        requireSameWidth(x, y);
        return run(List.of(x, y), (gates, in) -> operation.build(gates, in[0], in[1]));
    }

    private EncryptedInteger run(List<EncryptedInteger> inputs, BiFunction<Arithmetic, int[][], int[]> operation) {
        List<Integer> widths = inputs.stream().map(EncryptedInteger::width).toList();
        int[][] literals = new int[widths.size()][];
        int bits = 0;
        for (int i = 0; i < literals.length; i++) {
            literals[i] = IntStream.range(bits, bits + widths.get(i))
                    .map(Netlist::input)
                    .toArray();
            bits += widths.get(i);
        }
        NetlistBuilder gates = new NetlistBuilder(bits);
        int[] result = operation.apply(new Arithmetic(gates), literals);
        Circuit circuit = new Circuit(widths, List.of(result.length), gates.finish(result));
        return key.evaluate(circuit, inputs, threads, (done, total) -> {}).get(0);
    }

    private static void requireSameWidth(EncryptedInteger x, EncryptedInteger y) {
        if (x.width() != y.width()) {
            throw new IllegalArgumentException(
                    "The operands have %s and %s bits; resize one of them".formatted(x.width(), y.width()));
        }
    }

    private static int checkDistance(int distance) {
        if (distance < 0) {
            throw new IllegalArgumentException("The distance " + distance + " is negative; shift the other way");
        }
        return distance;
    }

    private interface Binary {
        int[] build(Arithmetic gates, int[] x, int[] y);
    }
}
