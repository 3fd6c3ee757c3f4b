package org.veilsearch.fhe;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.veilsearch.fuzz.Choices;
import org.veilsearch.fuzz.FheKeys;
import org.veilsearch.fuzz.Parser;

/**
 * One integer operation, whose operands mix secret, repeated, negated and constant bits, since those change the gates.
 * A bootstrap takes milliseconds, so {@code ints} encrypts only narrow operands, and {@code nets} runs the gates of wide
 * ones in the clear.
 */
public final class IntegerPrograms {
    private static final int WIDEST_ENCRYPTED = 3;
    private static final int WIDEST_CLEAR = 20;

    private final IntegerOperation operation;
    private final boolean signed;
    private final int secretBits;
    private final int[] x;
    private final int[] y;

    /** The value of each signal of a {@link Netlist}. */
    private final BitSet signals = new BitSet();

    private IntegerPrograms(Choices choices, int widest, int secretBits) {
        this.operation = choices.of(IntegerOperation.ALL);
        this.signed = choices.flag();
        this.secretBits = secretBits;
        int width = 1 + choices.below(widest);
        BigInteger secrets = new BigInteger(1, choices.bytes(1 + secretBits / Byte.SIZE));
        IntStream.range(0, secretBits).forEach(i -> signals.set(Netlist.signal(Netlist.input(i)), secrets.testBit(i)));
        this.x = operand(choices, width, 0);
        this.y = operand(choices, width, width);
    }

    public static List<Parser> all() {
        List<FheKeys> sets = FheKeys.ofTwoSets();
        return List.of(
                Parser.ofChoices("ints", choices -> {
                    FheKeys keys = choices.of(sets);
                    int threads = 1 + choices.below(2);
                    new IntegerPrograms(choices, WIDEST_ENCRYPTED, FheKeys.SECRET_BITS).runEncrypted(keys, threads);
                }),
                Parser.ofChoices("nets", choices -> {
                    boolean wideParities = choices.flag();
                    boolean skipsCarries = choices.flag() && wideParities;
                    new IntegerPrograms(choices, WIDEST_CLEAR, 2 * WIDEST_CLEAR).runClear(wideParities, skipsCarries);
                }));
    }

    /** Literals: all secret, all constant, or each one chosen. */
    private int[] operand(Choices choices, int width, int firstSecret) {
        int kind = choices.below(3);
        return IntStream.range(0, width)
                .map(i -> switch (kind) {
                    case 0 -> Netlist.input((firstSecret + i) % secretBits);
                    case 1 -> choices.flag() ? Netlist.TRUE : Netlist.FALSE;
                    default -> choices.below(Netlist.input(secretBits));
                })
                .toArray();
    }

    private void runEncrypted(FheKeys keys, int threads) {
        EncryptedInteger result =
                operation.encrypted().apply(keys.server().integers(threads), encrypt(keys, x), encrypt(keys, y));
        requireResult(result.width(), keys.client().decrypt(result)::testBit);
    }

    private EncryptedInteger encrypt(FheKeys keys, int[] literals) {
        EncryptedInteger number = EncryptedInteger.of(Arrays.stream(literals)
                .mapToObj(literal -> {
                    int signal = Netlist.signal(literal);
                    EncryptedBit bit =
                            signal == 0 ? keys.server().constant(false) : keys.secret(signal - 1, signals.get(signal));
                    return Netlist.isNegated(literal) ? keys.server().not(bit) : bit;
                })
                .toList());
        return signed ? number.asSigned() : number;
    }

    private void runClear(boolean wideParities, boolean skipsCarries) {
        NetlistBuilder gates = new NetlistBuilder(secretBits, wideParities);
        Netlist netlist = gates.finish(operation.gates().build(new Arithmetic(gates, signed, skipsCarries), x, y));
        int signal = netlist.firstNode();
        for (Netlist.Node node : netlist.nodes()) {
            signals.set(signal++, bootstrap(node));
        }
        requireResult(netlist.outputs().length, i -> valueOf(netlist.outputs()[i]));
    }

    /** What a bootstrap makes of the gate's phase, in eighths of the modulus and without noise. */
    private boolean bootstrap(Netlist.Node node) {
        int eighths = node.gate().eighths();
        for (int i = 0; i < node.inputs().length; i++) {
            eighths += valueOf(node.inputs()[i]) ? 2 * node.gate().weight(i) : 0;
        }
        int phase = Math.floorMod(eighths, 8);
        Parser.check(phase != 2 && phase != 6, "a gate's phase lies where noise would decide its output");
        return phase > 2 && phase < 6;
    }

    private void requireResult(int width, IntPredicate bit) {
        IntegerOperation.Operands operands = new IntegerOperation.Operands(numberOf(x), numberOf(y), x.length, signed);
        BigInteger expected = operation.plain().apply(operands);
        Parser.check(
                IntStream.range(0, width).allMatch(i -> bit.test(i) == expected.testBit(i)),
                operation.name() + " is wrong for " + operands);
    }

    private BigInteger numberOf(int[] literals) {
        long value = signed && valueOf(literals[literals.length - 1]) ? -1 : 0;
        for (int i = literals.length - 1; i >= 0; i--) {
            value = 2 * value + (valueOf(literals[i]) ? 1 : 0);
        }
        return BigInteger.valueOf(value);
    }

    private boolean valueOf(int literal) {
        return signals.get(Netlist.signal(literal)) != Netlist.isNegated(literal);
    }
}
