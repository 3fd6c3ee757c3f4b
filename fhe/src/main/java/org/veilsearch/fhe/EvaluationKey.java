package org.veilsearch.fhe;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * The key that computes on ciphertexts, and cannot read them. Each gate is one bootstrap on the calling thread unless it
 * says otherwise, so gates can be chained without limit. A gate whose output follows from public constants or from
 * equal inputs takes none.
 */
public final class EvaluationKey {
    static final Format FORMAT = new Format("FHEK", 1, "FHE evaluation key");

    /** Kept because the engine holds the key rounded, and in another form. */
    private final byte[] encoded;

    private final Owner owner;
    private final GateEngine engine;

    private EvaluationKey(byte[] encoded, Decoder in, Kernel form) {
        this.encoded = encoded;
        this.owner = Owner.read(in);
        this.engine = new GateEngine(owner.parameters(), in, form);
    }

    static EvaluationKey generate(Owner owner, BaseSecret secret, RingSecret ring, RandomStream random) {
        Encoder out = owner.writeTo(FORMAT.encoder());
        GateEngine.writeKey(out, owner.parameters(), secret, ring, random);
        return decode(out.finishWithChecksum(), Kernel.active());
    }

    /** Reads what {@link #encode} wrote. */
    public static EvaluationKey decode(byte[] encoded) {
        KeyKind.EVALUATION.refuseOthers(encoded);
        return decode(encoded.clone(), Kernel.active());
    }

    static EvaluationKey decode(byte[] encoded, Kernel form) {
        return FORMAT.decodeWithChecksum(encoded, in -> new EvaluationKey(encoded, in, form));
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return encoded.clone();
    }

    /** The parameter set. */
    public FheParameters parameters() {
        return owner.parameters();
    }

    /** A public bit, in the form of a ciphertext. It is not secret. */
    public EncryptedBit constant(boolean bit) {
        return new EncryptedBit(owner, engine.constant(bit));
    }

    /** A public value from 0 to 2^width - 1, in the form of a ciphertext. It is not secret. */
    public EncryptedInteger constant(BigInteger value, int width) {
        return constant(PlainInteger.of(value, width, false));
    }

    EncryptedInteger constant(PlainInteger value) {
        List<int[]> vectors = IntStream.range(0, value.width())
                .mapToObj(i -> engine.constant(value.bit(i) == 1))
                .toList();
        return new EncryptedInteger(owner, vectors, value.signed());
    }

    /** A public value from -2^(width - 1) to 2^(width - 1) - 1, in the form of a ciphertext. It is not secret. */
    public EncryptedInteger constantSigned(BigInteger value, int width) {
        return constant(PlainInteger.of(value, width, true));
    }

    /** The other bit. It takes no bootstrap. */
    public EncryptedBit not(EncryptedBit x) {
        return new EncryptedBit(owner, engine.not(x.vectorFor(owner)));
    }

    /** Whether both are 1. */
    public EncryptedBit and(EncryptedBit x, EncryptedBit y) {
        return majority(x, y, constant(false));
    }

    /** Whether either is 0. */
    public EncryptedBit nand(EncryptedBit x, EncryptedBit y) {
        return not(and(x, y));
    }

    /** Whether either is 1. */
    public EncryptedBit or(EncryptedBit x, EncryptedBit y) {
        return majority(x, y, constant(true));
    }

    /** Whether both are 0. */
    public EncryptedBit nor(EncryptedBit x, EncryptedBit y) {
        return not(or(x, y));
    }

    /** Whether they differ. */
    public EncryptedBit xor(EncryptedBit x, EncryptedBit y) {
        return xor(x, y, constant(false));
    }

    /** Whether one or all three are 1. */
    public EncryptedBit xor(EncryptedBit x, EncryptedBit y, EncryptedBit z) {
        return run(Gate.PARITY, x, y, z);
    }

    /** Whether they are equal. */
    public EncryptedBit xnor(EncryptedBit x, EncryptedBit y) {
        return not(xor(x, y));
    }

    /** Whether at least two are 1. */
    public EncryptedBit majority(EncryptedBit x, EncryptedBit y, EncryptedBit z) {
        return run(Gate.MAJORITY, x, y, z);
    }

    /** One of two bits, as the condition chooses. It takes two bootstraps. */
    public EncryptedBit mux(EncryptedBit condition, EncryptedBit ifTrue, EncryptedBit ifFalse) {
        return majority(ifTrue, ifFalse, xnor(condition, ifTrue));
    }

    /** The same bit, with the noise of a gate's output. */
    public EncryptedBit refresh(EncryptedBit x) {
        return new EncryptedBit(owner, engine.refresh(x.vectorFor(owner)));
    }

    /** Arithmetic that runs on every core. */
    public IntegerEvaluator integers() {
        return integers(Runtime.getRuntime().availableProcessors());
    }

    /** Arithmetic that runs on up to this many threads, the caller's among them. */
    public IntegerEvaluator integers(int threads) {
        return new IntegerEvaluator(this, CircuitRun.checkThreads(threads), (done, total) -> {});
    }

    /** Runs a circuit on every core. */
    public List<EncryptedInteger> evaluate(Circuit circuit, List<EncryptedInteger> inputs) {
        return evaluate(circuit, inputs, Runtime.getRuntime().availableProcessors(), (done, total) -> {});
    }

    /**
     * Runs a circuit on up to this many threads, the caller's among them.
     *
     * @param inputs one for each of {@link Circuit#inputWidths}
     * @return an unsigned integer for each of {@link Circuit#outputWidths}
     * @throws java.util.concurrent.CancellationException if the caller is interrupted, which it then stays
     */
    public List<EncryptedInteger> evaluate(
            Circuit circuit, List<EncryptedInteger> inputs, int threads, Circuit.Progress progress) {
        List<Integer> widths = inputs.stream().map(EncryptedInteger::width).toList();
        if (!widths.equals(circuit.inputWidths())) {
            throw new IllegalArgumentException(
                    "The circuit takes inputs of %s bits, and was given %s; encrypt each value at its input's width"
                            .formatted(circuit.inputWidths(), widths));
        }
        List<int[]> bits = inputs.stream()
                .flatMap(input -> input.vectorsFor(owner).stream())
                .toList();
        List<int[]> results = new CircuitRun(engine, circuit.netlist(), bits, threads).run(progress);
        List<EncryptedInteger> outputs = new ArrayList<>();
        int first = 0;
        for (int width : circuit.outputWidths()) {
            outputs.add(new EncryptedInteger(owner, results.subList(first, first + width), false));
            first += width;
        }
        return List.copyOf(outputs);
    }

    Owner owner() {
        return owner;
    }

    GateEngine engine() {
        return engine;
    }

    private EncryptedBit run(Gate gate, EncryptedBit x, EncryptedBit y, EncryptedBit z) {
        GateEngine.Call call =
                new GateEngine.Call(gate, List.of(x.vectorFor(owner), y.vectorFor(owner), z.vectorFor(owner)));
        return new EncryptedBit(owner, engine.run(List.of(call)).get(0));
    }
}
