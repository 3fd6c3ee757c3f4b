package org.veilsearch.cli.internal;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.fhe.Circuit;
import org.veilsearch.fhe.EncryptedInteger;
import org.veilsearch.fhe.EvaluationKey;
import org.veilsearch.fhe.IntegerEvaluator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "eval",
        description = "Run an operation or a Bristol Fashion circuit on encrypted integers. It needs no secret key.")
@SuppressWarnings("NullAway.Init")
final class FheEvalCommand extends Subcommand {
    /** A product or a quotient of this width already takes a million gates or more. */
    private static final int MAX_PRODUCT_BITS = 1024;

    private static final int MAX_ENTRY_BITS = Long.SIZE;

    @Option(names = "--key", required = true, paramLabel = "FILE", description = "eval.key")
    Path keyFile;

    @Option(
            names = "--op",
            paramLabel = "NAME",
            completionCandidates = FheOperation.Names.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    @Nullable
    String operationName;

    @Option(names = "--circuit", paramLabel = "FILE", description = "A circuit, in place of --op.")
    @Nullable
    Path circuitFile;

    @Option(names = "--plain", paramLabel = "VALUE", description = "A plain number as the second operand.")
    @Nullable
    String plainSecond;

    @Option(names = "--plain-first", paramLabel = "VALUE", description = "A plain number as the first operand.")
    @Nullable
    String plainFirst;

    @Option(
            names = "--overflow",
            description = "After a sum, difference or product, also write whether it wrapped around.")
    boolean overflow;

    @Option(names = "--table", split = ",", paramLabel = "VALUE", description = "The entries of look-up, from index 0.")
    List<String> entries = new ArrayList<>();

    @Option(names = "--bits", paramLabel = "N", description = "The width of the result of look-up or resize.")
    @Nullable
    Integer bits;

    @Option(names = "--threads", paramLabel = "N", description = "How many threads to use (one for each core).")
    int threads = Runtime.getRuntime().availableProcessors();

    @Parameters(
            arity = "0..*",
            paramLabel = "INPUT",
            description = "The encrypted inputs, in order. A file may hold several.")
    List<Path> inputFiles = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "Where to write the outputs.")
    Path output;

    @Override
    void run() throws IOException {
        requireOne("Give either --op or --circuit", operationName != null, circuitFile != null);
        if (threads < 1) {
            throw wrongUsage("--threads is 1 or more");
        }
        FheOperation operation = operationName == null
                ? null
                : FheOperation.named(operationName)
                        .orElseThrow(() -> wrongUsage("--op is one of " + String.join(", ", new FheOperation.Names())));
        checkOptions(operation);
        List<EncryptedInteger> inputs = new ArrayList<>();
        for (Path file : inputFiles) {
            inputs.addAll(FheFiles.values(file));
        }
        if (operation != null) {
            runOperation(operation, inputs);
        } else if (circuitFile != null) {
            runCircuit(Circuit.read(circuitFile), inputs);
        }
    }

    /** An option that would be ignored is refused, since its user expects another result. */
    private void checkOptions(@Nullable FheOperation operation) {
        boolean looksUp = operation == FheOperation.LOOK_UP;
        if (plainFirst != null && plainSecond != null) {
            throw wrongUsage("Give --plain or --plain-first, and the other operand as a file");
        } else if ((plainFirst != null || plainSecond != null) && (operation == null || operation.operands() != 2)) {
            throw wrongUsage("A plain number is only for an --op with two operands");
        } else if (plainFirst != null && operation != null && operation.isShift()) {
            throw wrongUsage("A shift takes its width from its first operand, so encrypt that one");
        } else if (overflow && (operation == null || !operation.hasOverflowFlag())) {
            throw wrongUsage("--overflow is only for add, subtract and multiply");
        } else if (looksUp == entries.isEmpty() || entries.size() > IntegerEvaluator.MAX_TABLE_ENTRIES) {
            throw wrongUsage("look-up, and nothing else, needs a --table of up to " + IntegerEvaluator.MAX_TABLE_ENTRIES
                    + " entries");
        } else if ((looksUp || operation == FheOperation.RESIZE) == (bits == null)) {
            throw wrongUsage("look-up and resize, and nothing else, need --bits");
        }
        int most = looksUp ? MAX_ENTRY_BITS : FheCommands.MAX_BITS;
        if (bits != null && (bits < 1 || bits > most)) {
            throw wrongUsage("--bits is from 1 to " + most);
        }
    }

    private void runCircuit(Circuit circuit, List<EncryptedInteger> inputs) throws IOException {
        List<Integer> widths = inputs.stream().map(EncryptedInteger::width).toList();
        if (!widths.equals(circuit.inputWidths())) {
            throw new VeilsearchException("The circuit takes inputs of " + circuit.inputWidths()
                    + " bits, and these have " + widths + "; encrypt each with the right --bits");
        }
        write((key, progress) -> key.evaluate(circuit, inputs, threads, progress));
    }

    private void runOperation(FheOperation operation, List<EncryptedInteger> encrypted) throws IOException {
        String typed = plainFirst != null ? plainFirst : plainSecond;
        checkOperands(operation, encrypted, operation.operands() - (typed == null ? 0 : 1));
        EncryptedInteger first = encrypted.get(0);
        BigInteger plain = typed == null ? null : plainOperand(operation, typed, first);
        int width = bits == null ? first.width() : bits;
        long[] table = table(width);
        write((key, progress) -> {
            List<EncryptedInteger> inputs = new ArrayList<>(encrypted);
            if (plain != null) {
                inputs.add(
                        plainFirst == null ? 1 : 0,
                        operation.isShift()
                                ? key.constant(plain, 1 + plain.bitLength())
                                : first.isSigned() ? key.constantSigned(plain, width) : key.constant(plain, width));
            }
            IntegerEvaluator math = key.integers(threads).withProgress(progress);
            return overflow
                    ? operation.applyWithOverflow(math, inputs.get(0), inputs.get(1))
                    : List.of(operation.apply(math, inputs, table, width));
        });
    }

    private static void checkOperands(FheOperation operation, List<EncryptedInteger> inputs, int count) {
        if (inputs.size() != count) {
            throw new VeilsearchException("Here " + operation + " takes " + count + " encrypted "
                    + (count == 1 ? "integer" : "integers") + ", and the files hold " + inputs.size()
                    + "; give one for each operand that is not plain");
        }
        int most =
                operation == FheOperation.MULTIPLY || operation.isDivision() ? MAX_PRODUCT_BITS : FheCommands.MAX_BITS;
        if (inputs.stream().anyMatch(input -> input.width() > most)) {
            throw new VeilsearchException(
                    "The operands of " + operation + " have up to " + most + " bits; use narrower ones");
        }
        if (operation == FheOperation.SELECT && inputs.get(0).width() != 1) {
            throw new VeilsearchException("The condition of select has "
                    + inputs.get(0).width() + " bits, and must have 1; give the result of a comparison first");
        }
        if (count > 1 && !operation.isShift()) {
            EncryptedInteger x = inputs.get(count - 2);
            EncryptedInteger y = inputs.get(count - 1);
            if (x.width() != y.width()) {
                throw new VeilsearchException(
                        "The operands have " + x.width() + " and " + y.width() + " bits; change one with --op resize");
            } else if (x.isSigned() != y.isSigned()) {
                throw new VeilsearchException(
                        "One operand is signed and the other is not; change one with --op as-signed or as-unsigned");
            }
        }
    }

    private BigInteger plainOperand(FheOperation operation, String typed, EncryptedInteger other) {
        BigInteger value = FheCommands.parse(this, typed);
        if (operation.isShift()) {
            if (value.signum() < 0) {
                throw wrongUsage("The distance " + typed + " is negative; shift the other way");
            }
        } else if (operation.isDivision() && plainSecond != null && value.signum() == 0) {
            throw wrongUsage("The divisor is 0; divide by another number");
        } else if ((value.signum() < 0 && !other.isSigned())
                || FheCommands.bitsOf(value, other.isSigned()) > other.width()) {
            throw wrongUsage(typed + " does not fit the encrypted operand, which is "
                    + (other.isSigned() ? "signed" : "unsigned") + " and has " + other.width()
                    + " bits; change that with --op resize or as-signed");
        }
        return value;
    }

    private long[] table(int width) {
        List<BigInteger> values =
                entries.stream().map(entry -> FheCommands.parse(this, entry)).toList();
        boolean signed = values.stream().anyMatch(value -> value.signum() < 0);
        for (BigInteger value : values) {
            if (value.bitLength() >= Long.SIZE) {
                throw wrongUsage("An entry of the table is from -2^63 to 2^63 - 1, and " + value + " is not");
            } else if (FheCommands.bitsOf(value, signed) > width) {
                throw wrongUsage(
                        "For the entry " + value + ", --bits is at least " + FheCommands.bitsOf(value, signed));
            }
        }
        return values.stream().mapToLong(BigInteger::longValueExact).toArray();
    }

    private void write(BiFunction<EvaluationKey, Circuit.Progress, List<EncryptedInteger>> work) throws IOException {
        EvaluationKey key = FheFiles.evaluationKey(keyFile);
        OutputFile.write(this, output, out -> {
            List<EncryptedInteger> results =
                    Progress.counting(terminal(), "Gates", gates -> work.apply(key, gates::progress));
            out.write(EncryptedInteger.encodeAll(results));
        });
    }
}
