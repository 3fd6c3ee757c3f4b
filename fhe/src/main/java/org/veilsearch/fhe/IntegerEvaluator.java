package org.veilsearch.fhe;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Arithmetic on encrypted integers, from {@link EvaluationKey#integers}. Operands have the same width w, and are both
 * signed or both unsigned. So is the result, which wraps around modulo 2^w. {@link EncryptedInteger#resize} makes room
 * first.
 *
 * <p>A plain operand must fit the encrypted one's type. For one on the left, or beyond a {@code long}, take {@link
 * EvaluationKey#constant}. Constant and repeated bits save the bootstraps that they decide.
 */
public final class IntegerEvaluator {
    /** The most entries of a table, which already take minutes to look through. */
    public static final int MAX_TABLE_ENTRIES = 1 << 16;

    private final EvaluationKey key;
    private final int threads;
    private final Circuit.Progress progress;

    IntegerEvaluator(EvaluationKey key, int threads, Circuit.Progress progress) {
        this.key = key;
        this.threads = threads;
        this.progress = progress;
    }

    /** The same arithmetic, which reports the gates of each operation. */
    public IntegerEvaluator withProgress(Circuit.Progress listener) {
        return new IntegerEvaluator(key, threads, listener);
    }

    /** Two bootstraps a bit, side by side. On set G and one thread, three for two bits. */
    public EncryptedInteger add(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::add);
    }

    /** With a plain number. */
    public EncryptedInteger add(EncryptedInteger x, long y) {
        return add(x, plain(y, x));
    }

    /** It costs what a sum does. */
    public EncryptedInteger subtract(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::subtract);
    }

    /** With a plain number. */
    public EncryptedInteger subtract(EncryptedInteger x, long y) {
        return subtract(x, plain(y, x));
    }

    /** About 1.1 w^2 bootstraps on set G, and 1.5 w^2 on the others. */
    public EncryptedInteger multiply(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, (math, a, b) -> new Multiplier(math).multiply(a, b));
    }

    /** With a plain number: at most one sum for every two of its bits. */
    public EncryptedInteger multiply(EncryptedInteger x, long y) {
        return multiply(x, plain(y, x));
    }

    /** The sum, and whether it wrapped around. */
    public Checked addWithOverflow(EncryptedInteger x, EncryptedInteger y) {
        return Checked.of(binary(x, y, Arithmetic::addWithOverflow));
    }

    /** With a plain number. */
    public Checked addWithOverflow(EncryptedInteger x, long y) {
        return addWithOverflow(x, plain(y, x));
    }

    /** The difference, and whether it wrapped around. */
    public Checked subtractWithOverflow(EncryptedInteger x, EncryptedInteger y) {
        return Checked.of(binary(x, y, Arithmetic::subtractWithOverflow));
    }

    /** With a plain number. */
    public Checked subtractWithOverflow(EncryptedInteger x, long y) {
        return subtractWithOverflow(x, plain(y, x));
    }

    /** The product, and whether it wrapped around. */
    public Checked multiplyWithOverflow(EncryptedInteger x, EncryptedInteger y) {
        return Checked.of(binary(x, y, (math, a, b) -> new Multiplier(math).multiplyWithOverflow(a, b)));
    }

    /** With a plain number. */
    public Checked multiplyWithOverflow(EncryptedInteger x, long y) {
        return multiplyWithOverflow(x, plain(y, x));
    }

    /** The quotient of {@link #divideAndRemainder}. */
    public EncryptedInteger divide(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, (math, a, b) -> Arrays.copyOf(new Divider(math).divide(a, b), a.length));
    }

    /** By a plain number other than 0. */
    public EncryptedInteger divide(EncryptedInteger x, long y) {
        return divide(x, divisor(y, x));
    }

    /** The remainder of {@link #divideAndRemainder}. */
    public EncryptedInteger remainder(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, (math, a, b) -> Arrays.copyOfRange(new Divider(math).divide(a, b), a.length, 2 * a.length));
    }

    /** By a plain number other than 0. */
    public EncryptedInteger remainder(EncryptedInteger x, long y) {
        return remainder(x, divisor(y, x));
    }

    /** About 2 w^2 bootstraps. As in Java, the quotient is rounded towards zero, and the remainder has the sign of x. No one can see that y is 0: the quotient then has every bit set, and the remainder is x. */
    public Division divideAndRemainder(EncryptedInteger x, EncryptedInteger y) {
        EncryptedInteger both = binary(x, y, (math, a, b) -> new Divider(math).divide(a, b));
        List<int[]> upper = both.vectorsFor(key.owner()).subList(x.width(), both.width());
        return new Division(both.resize(x.width()), new EncryptedInteger(key.owner(), upper, x.isSigned()));
    }

    /** By a plain number other than 0. */
    public Division divideAndRemainder(EncryptedInteger x, long y) {
        return divideAndRemainder(x, divisor(y, x));
    }

    /** Two bootstraps a bit. */
    public EncryptedInteger negate(EncryptedInteger x) {
        return run(List.of(x), (math, in) -> math.negateIf(Netlist.TRUE, in[0]));
    }

    /** Two bootstraps a bit. As in Java, the least signed value stays as it is. */
    public EncryptedInteger abs(EncryptedInteger x) {
        return run(List.of(x), (math, in) -> math.abs(in[0]));
    }

    /** One bootstrap a bit. */
    public EncryptedBit lessThan(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, (math, a, b) -> new int[] {math.lessThan(a, b)}).bit(0);
    }

    /** With a plain number. */
    public EncryptedBit lessThan(EncryptedInteger x, long y) {
        return lessThan(x, plain(y, x));
    }

    /** One bootstrap a bit. */
    public EncryptedBit lessOrEqual(EncryptedInteger x, EncryptedInteger y) {
        return key.not(lessThan(y, x));
    }

    /** With a plain number. */
    public EncryptedBit lessOrEqual(EncryptedInteger x, long y) {
        return lessOrEqual(x, plain(y, x));
    }

    /** One bootstrap a bit. */
    public EncryptedBit greaterThan(EncryptedInteger x, EncryptedInteger y) {
        return lessThan(y, x);
    }

    /** With a plain number. */
    public EncryptedBit greaterThan(EncryptedInteger x, long y) {
        return greaterThan(x, plain(y, x));
    }

    /** One bootstrap a bit. */
    public EncryptedBit greaterOrEqual(EncryptedInteger x, EncryptedInteger y) {
        return key.not(lessThan(x, y));
    }

    /** With a plain number. */
    public EncryptedBit greaterOrEqual(EncryptedInteger x, long y) {
        return greaterOrEqual(x, plain(y, x));
    }

    /** Three bootstraps for two bits. */
    public EncryptedBit equal(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, (math, a, b) -> new int[] {math.equal(a, b)}).bit(0);
    }

    /** With a plain number. */
    public EncryptedBit equal(EncryptedInteger x, long y) {
        return equal(x, plain(y, x));
    }

    /** Three bootstraps a bit. */
    public EncryptedInteger min(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::min);
    }

    /** With a plain number. */
    public EncryptedInteger min(EncryptedInteger x, long y) {
        return min(x, plain(y, x));
    }

    /** Three bootstraps a bit. */
    public EncryptedInteger max(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::max);
    }

    /** With a plain number. */
    public EncryptedInteger max(EncryptedInteger x, long y) {
        return max(x, plain(y, x));
    }

    /** Bitwise, at one bootstrap a bit. */
    public EncryptedInteger and(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::and);
    }

    /** With a plain number, which takes no bootstrap. */
    public EncryptedInteger and(EncryptedInteger x, long y) {
        return and(x, plain(y, x));
    }

    /** Bitwise, at one bootstrap a bit. */
    public EncryptedInteger or(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::or);
    }

    /** With a plain number, which takes no bootstrap. */
    public EncryptedInteger or(EncryptedInteger x, long y) {
        return or(x, plain(y, x));
    }

    /** Bitwise, at one bootstrap a bit. */
    public EncryptedInteger xor(EncryptedInteger x, EncryptedInteger y) {
        return binary(x, y, Arithmetic::xor);
    }

    /** With a plain number, which takes no bootstrap. */
    public EncryptedInteger xor(EncryptedInteger x, long y) {
        return xor(x, plain(y, x));
    }

    /** Takes no bootstrap. */
    public EncryptedInteger not(EncryptedInteger x) {
        return run(List.of(x), (math, in) -> Arithmetic.not(in[0]));
    }

    /** Two bootstraps a bit. */
    public EncryptedInteger select(EncryptedBit condition, EncryptedInteger ifTrue, EncryptedInteger ifFalse) {
        requireSameType(ifTrue, ifFalse);
        return run(
                List.of(ifTrue, ifFalse, EncryptedInteger.of(List.of(condition))),
                (math, in) -> math.select(in[2][0], in[0], in[1]));
    }

    /**
     * The entry of a plain table at an encrypted index, or 0 where there is none. The result has the given width, and is
     * signed if an entry is negative. 256 random bytes take about 550 bootstraps, and a regular table fewer.
     */
    public EncryptedInteger lookUp(EncryptedInteger index, long[] table, int width) {
        if (table.length == 0 || table.length > MAX_TABLE_ENTRIES) {
            throw new IllegalArgumentException(
                    "A table has 1 to " + MAX_TABLE_ENTRIES + " entries, not " + table.length);
        }
        boolean signed = Arrays.stream(table).anyMatch(entry -> entry < 0);
        List<int[]> entries = Arrays.stream(table)
                .mapToObj(entry -> PlainInteger.of(entry, width, signed))
                .map(entry -> IntStream.range(0, width)
                        .map(i -> entry.bit(i) == 1 ? Netlist.TRUE : Netlist.FALSE)
                        .toArray())
                .toList();
        EncryptedInteger found = run(List.of(index), (math, in) -> math.lookUp(in[0], entries));
        return signed ? found.asSigned() : found.asUnsigned();
    }

    /** Takes no bootstrap. A distance of w or more gives 0. */
    public EncryptedInteger shiftLeft(EncryptedInteger x, int distance) {
        return run(List.of(x), (math, in) -> math.shift(in[0], checkDistance(distance)));
    }

    /** About 2 log w bootstraps a bit. The distance may have any width, and is read as unsigned. */
    public EncryptedInteger shiftLeft(EncryptedInteger x, EncryptedInteger distance) {
        return run(List.of(x, distance), (math, in) -> math.shift(in[0], in[1], 1));
    }

    /** Takes no bootstrap. A signed integer keeps its sign, so a distance of w or more gives 0 or -1. */
    public EncryptedInteger shiftRight(EncryptedInteger x, int distance) {
        return run(List.of(x), (math, in) -> math.shift(in[0], -checkDistance(distance)));
    }

    /** About 2 log w bootstraps a bit. The distance may have any width, and is read as unsigned. */
    public EncryptedInteger shiftRight(EncryptedInteger x, EncryptedInteger distance) {
        return run(List.of(x, distance), (math, in) -> math.shift(in[0], in[1], -1));
    }

    private EncryptedInteger plain(long value, EncryptedInteger like) {
        return key.constant(PlainInteger.of(value, like.width(), like.isSigned()));
    }

    private EncryptedInteger divisor(long value, EncryptedInteger like) {
        if (value == 0) {
            throw new ArithmeticException("The divisor is 0; divide by another number");
        }
        return plain(value, like);
    }

    private EncryptedInteger binary(EncryptedInteger x, EncryptedInteger y, Binary operation) {
        requireSameType(x, y);
        return run(List.of(x, y), (math, in) -> operation.build(math, in[0], in[1]));
    }

    /** The arithmetic and the result are signed if the first input is. */
    private EncryptedInteger run(List<EncryptedInteger> inputs, BiFunction<Arithmetic, int[][], int[]> operation) {
        DistinctBits bits = new DistinctBits(key.engine());
        int[][] literals = new int[inputs.size()][];
        Arrays.setAll(
                literals,
                i -> inputs.get(i).vectorsFor(key.owner()).stream()
                        .mapToInt(bits::literalOf)
                        .toArray());
        boolean signed = inputs.get(0).isSigned();
        boolean wideParities = key.parameters().hasWideParities();
        NetlistBuilder gates = new NetlistBuilder(bits.inputs().size(), wideParities);
        // With a second thread, the sum with more gates and a shorter chain of them ends sooner.
        Arithmetic math = new Arithmetic(gates, signed, wideParities && threads == 1);
        Netlist netlist = gates.finish(operation.apply(math, literals));
        return new EncryptedInteger(
                key.owner(), new CircuitRun(key.engine(), netlist, bits.inputs(), threads).run(progress), signed);
    }

    private static void requireSameType(EncryptedInteger x, EncryptedInteger y) {
        if (x.width() != y.width()) {
            throw new IllegalArgumentException(
                    "The operands have %s and %s bits; resize one of them".formatted(x.width(), y.width()));
        }
        if (x.isSigned() != y.isSigned()) {
            throw new IllegalArgumentException(
                    "One operand is signed and the other is not; convert one with asSigned or asUnsigned");
        }
    }

    private static int checkDistance(int distance) {
        if (distance < 0) {
            throw new IllegalArgumentException("The distance " + distance + " is negative; shift the other way");
        }
        return distance;
    }

    /** A result modulo 2^w, and whether the exact one lies outside its type's range. */
    public record Checked(EncryptedInteger value, EncryptedBit overflow) {
        private static Checked of(EncryptedInteger valueAndFlag) {
            int width = valueAndFlag.width() - 1;
            return new Checked(valueAndFlag.resize(width), valueAndFlag.bit(width));
        }
    }

    /** Both results of one division. */
    public record Division(EncryptedInteger quotient, EncryptedInteger remainder) {}

    interface Binary {
        int[] build(Arithmetic math, int[] x, int[] y);
    }
}
