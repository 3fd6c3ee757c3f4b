package org.veilsearch.cli.internal;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.veilsearch.fhe.EncryptedBit;
import org.veilsearch.fhe.EncryptedInteger;
import org.veilsearch.fhe.IntegerEvaluator;

/** The integer operations that {@code fhe eval --op} names. */
enum FheOperation {
    ADD(2),
    SUBTRACT(2),
    MULTIPLY(2),
    DIVIDE(2),
    REMAINDER(2),
    NEGATE(1),
    ABS(1),
    MIN(2),
    MAX(2),
    LESS_THAN(2),
    LESS_OR_EQUAL(2),
    GREATER_THAN(2),
    GREATER_OR_EQUAL(2),
    EQUAL(2),
    AND(2),
    OR(2),
    XOR(2),
    NOT(1),
    SHIFT_LEFT(2),
    SHIFT_RIGHT(2),
    SELECT(3),
    LOOK_UP(1),
    RESIZE(1),
    AS_SIGNED(1),
    AS_UNSIGNED(1);

    private final int operands;

    FheOperation(int operands) {
        this.operands = operands;
    }

    static Optional<FheOperation> named(String name) {
        return Arrays.stream(values())
                .filter(operation -> operation.toString().equalsIgnoreCase(name))
                .findFirst();
    }

    int operands() {
        return operands;
    }

    boolean isShift() {
        return this == SHIFT_LEFT || this == SHIFT_RIGHT;
    }

    boolean isDivision() {
        return this == DIVIDE || this == REMAINDER;
    }

    boolean hasOverflowFlag() {
        return this == ADD || this == SUBTRACT || this == MULTIPLY;
    }

    /** The table is for a look-up alone, and the width for that and for resizing. */
    EncryptedInteger apply(IntegerEvaluator math, List<EncryptedInteger> inputs, long[] table, int width) {
        EncryptedInteger x = inputs.get(0);
        EncryptedInteger y = inputs.get(inputs.size() - 1);
        return switch (this) {
            case ADD -> math.add(x, y);
            case SUBTRACT -> math.subtract(x, y);
            case MULTIPLY -> math.multiply(x, y);
            case DIVIDE -> math.divide(x, y);
            case REMAINDER -> math.remainder(x, y);
            case NEGATE -> math.negate(x);
            case ABS -> math.abs(x);
            case MIN -> math.min(x, y);
            case MAX -> math.max(x, y);
            case LESS_THAN -> integer(math.lessThan(x, y));
            case LESS_OR_EQUAL -> integer(math.lessOrEqual(x, y));
            case GREATER_THAN -> integer(math.greaterThan(x, y));
            case GREATER_OR_EQUAL -> integer(math.greaterOrEqual(x, y));
            case EQUAL -> integer(math.equal(x, y));
            case AND -> math.and(x, y);
            case OR -> math.or(x, y);
            case XOR -> math.xor(x, y);
            case NOT -> math.not(x);
            case SHIFT_LEFT -> math.shiftLeft(x, y);
            case SHIFT_RIGHT -> math.shiftRight(x, y);
            case SELECT -> math.select(x.bit(0), inputs.get(1), y);
            case LOOK_UP -> math.lookUp(x, table, width);
            case RESIZE -> x.resize(width);
            case AS_SIGNED -> x.asSigned();
            case AS_UNSIGNED -> x.asUnsigned();
        };
    }

    /** The result, and then the flag. */
    List<EncryptedInteger> applyWithOverflow(IntegerEvaluator math, EncryptedInteger x, EncryptedInteger y) {
        IntegerEvaluator.Checked checked = switch (this) {
            case ADD -> math.addWithOverflow(x, y);
            case SUBTRACT -> math.subtractWithOverflow(x, y);
            case MULTIPLY -> math.multiplyWithOverflow(x, y);
            default -> throw new IllegalStateException(this + " has no overflow flag");
        };
        return List.of(checked.value(), integer(checked.overflow()));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static EncryptedInteger integer(EncryptedBit bit) {
        return EncryptedInteger.of(List.of(bit));
    }

    /** For the help and for completion. */
    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Arrays.stream(values()).map(FheOperation::toString).iterator();
        }
    }
}
