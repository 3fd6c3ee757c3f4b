package org.veilsearch.benchmarks.fhe;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.veilsearch.benchmarks.check.Check;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.EncryptedBit;
import org.veilsearch.fhe.EncryptedInteger;
import org.veilsearch.fhe.EvaluationKey;
import org.veilsearch.fhe.FheParameters;
import org.veilsearch.fhe.IntegerEvaluator;

/** Our operations and the peer's take turns, so that a change in the machine's load or clock reaches both. */
final class PeerComparison {
    private static final int TURNS = 9;

    /** The peer has the same operands. */
    private static final long FIRST = 3_123_456_789L;

    private static final long SECOND = 987_654_321L;

    private final ClientKey client = ClientKey.generate(FheParameters.G);
    private final EvaluationKey server = client.generateEvaluationKey();

    void run(String program) throws IOException {
        NandChain chain = new NandChain(client, server);
        chain.milliseconds(500);
        IntegerEvaluator math = server.integers(1);
        EncryptedInteger x = client.encrypt(FIRST, 32);
        EncryptedInteger y = client.encrypt(SECOND, 32);
        List<Operation> operations = List.of(
                new Operation("NAND", 40, () -> chain.milliseconds(1).get(0)),
                new Operation("SUM", 3, () -> timeNumber(() -> math.add(x, y), FIRST + SECOND)),
                new Operation("LESS_THAN", 3, () -> timeBit(() -> math.lessThan(x, y), FIRST < SECOND)),
                new Operation("EQUALITY", 3, () -> timeBit(() -> math.equal(x, y), FIRST == SECOND)),
                new Operation("PRODUCT", 1, () -> timeNumber(() -> math.multiply(x, y), FIRST * SECOND)));
        Process peer = new ProcessBuilder(program)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (Writer requests = peer.outputWriter(US_ASCII);
                BufferedReader answers = peer.inputReader(US_ASCII)) {
            for (Operation operation : operations) {
                takeTurns(operation, requests, answers);
            }
        } finally {
            peer.destroy();
        }
        FheReport.print("a fresh 32-bit value takes %d bytes", x.encode().length);
    }

    private static void takeTurns(Operation operation, Writer requests, BufferedReader answers) throws IOException {
        List<Double> ours = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        List<Double> ratios = new ArrayList<>();
        for (int turn = 0; turn < TURNS; turn++) {
            requests.append(operation.name() + " " + operation.runsInATurn() + "\n")
                    .flush();
            String nanoseconds = answers.readLine();
            if (nanoseconds == null) {
                throw new IOException("The TFHE-rs harness ended without an answer");
            }
            theirs.add(FheReport.median(new Scanner(nanoseconds)
                    .tokens()
                    .map(time -> Long.parseLong(time) / 1e6)
                    .toList()));
            ours.add(FheReport.median(Stream.generate(operation.milliseconds())
                    .limit(operation.runsInATurn())
                    .toList()));
            ratios.add(theirs.get(turn) / ours.get(turn));
        }
        FheReport.print(
                "%s %.2f ms on set G, %.2f ms in TFHE-rs: %.2f times as fast (medians of %d turns, whose ratios are %.2f to %.2f)",
                operation.name(),
                FheReport.median(ours),
                FheReport.median(theirs),
                FheReport.median(ratios),
                TURNS,
                Collections.min(ratios),
                Collections.max(ratios));
    }

    private double timeNumber(Supplier<EncryptedInteger> operation, long expected) {
        return time(operation, result -> client.decrypt(result).intValue() == (int) expected);
    }

    private double timeBit(Supplier<EncryptedBit> operation, boolean expected) {
        return time(operation, result -> client.decrypt(result) == expected);
    }

    private static <T> double time(Supplier<T> operation, Predicate<T> isRight) {
        double start = FheReport.threadMilliseconds();
        T result = operation.get();
        double time = FheReport.threadMilliseconds() - start;
        Check.that(isRight.test(result), "an operation gives the plain result");
        return time;
    }

    /** @param milliseconds runs it once */
    private record Operation(String name, int runsInATurn, Supplier<Double> milliseconds) {}
}
