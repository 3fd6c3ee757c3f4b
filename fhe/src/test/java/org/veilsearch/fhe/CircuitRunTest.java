package org.veilsearch.fhe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CircuitRunTest {
    private final ClientKey client = TestKeys.of(FheParameters.G).client();
    private final EvaluationKey server = TestKeys.of(FheParameters.G).server();
    private final Circuit circuit = randomCircuit(24, 150, 40);
    private final List<EncryptedInteger> inputs = List.of(client.encrypt(0xc0ffee, 24));

    @AfterEach
    void noThreadIsLeft() {
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(t -> t.getName().startsWith("veilsearch-fhe"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, Integer.MAX_VALUE})
    void anyNumberOfThreadsGivesThePlainResultAndReportsToTheCaller(int threads) {
        Thread caller = Thread.currentThread();
        List<Integer> reports = new ArrayList<>();
        List<EncryptedInteger> outputs = server.evaluate(circuit, inputs, threads, (done, total) -> {
            assertThat(Thread.currentThread()).isSameAs(caller);
            assertThat(total).isEqualTo(circuit.gateCount());
            reports.add(done);
        });
        assertThat(client.decrypt(outputs.get(0))).isEqualTo(Plain.run(circuit.netlist(), 0xc0ffee));
        assertThat(reports)
                .startsWith(0)
                .endsWith(circuit.gateCount())
                .isSorted()
                .hasSizeGreaterThan(2);
    }

    @Test
    void outputsMayBeConstantsCopiesOrSeveralValues() {
        List<EncryptedInteger> outputs = server.evaluate(
                Circuit.parse(BristolReaderTest.EVERY_GATE), List.of(client.encrypt(2, 2), client.encrypt(3, 2)));
        assertThat(outputs.stream().map(client::decrypt).map(BigInteger::intValue))
                .containsExactly(2, 15);
    }

    @Test
    void aFailingCallbackEndsTheEvaluation() {
        RuntimeException stop = new RuntimeException();
        assertThatThrownBy(() -> server.evaluate(circuit, inputs, 3, (done, total) -> {
                    if (done > 0) {
                        throw stop;
                    }
                }))
                .isSameAs(stop);
    }

    @Test
    void anInterruptEndsTheEvaluationAndIsKept() {
        assertThatThrownBy(() -> server.evaluate(
                        circuit,
                        inputs,
                        3,
                        (done, total) -> Thread.currentThread().interrupt()))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aFailureOnAnyThreadReachesTheCaller() {
        List<int[]> tooShort = new ArrayList<>(inputs.get(0).vectorsFor(client.owner()));
        tooShort.set(0, new int[1]);
        CircuitRun run = new CircuitRun(server.engine(), circuit.netlist(), tooShort, 4);
        assertThatThrownBy(() -> run.run((done, total) -> {})).hasStackTraceContaining("IndexOutOfBounds");
    }

    @Test
    void wrongInputsAreNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> server.evaluate(circuit, List.of(client.encrypt(1, 8), client.encrypt(1, 16))))
                .withMessageContaining("inputs of [24] bits, and was given [8, 16]");
        assertThatIllegalArgumentException().isThrownBy(() -> server.evaluate(circuit, inputs, 0, (done, total) -> {}));
    }

    private static Circuit randomCircuit(int inputBits, int gates, int outputBits) {
        Random random = new Random(1);
        StringBuilder text =
                new StringBuilder("%d %d\n1 %d\n1 %d\n".formatted(gates, inputBits + gates, inputBits, outputBits));
        for (int wire = inputBits; wire < inputBits + gates; wire++) {
            String name = random.nextInt(3) == 0 ? "AND" : "XOR";
            text.append("2 1 %d %d %d %s\n".formatted(random.nextInt(wire), random.nextInt(wire), wire, name));
        }
        return Circuit.parse(text.toString());
    }
}
