package org.veilsearch.fhe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.ring.NgsKeyTable;

/** Gates on bare vectors, whose owner the caller has checked. It changes no vector that it is given. Thread-safe. */
final class GateEngine {
    static final int MAX_BATCH = NgsKeyTable.MAX_BATCH;

    private final VectorSpace space;
    private final Bootstrap bootstrap;
    private final int[] zero;
    private final int[] one;

    /** A ciphertext of h. Matrix NTRU has no noiseless one, so its key holds one. */
    private final int[] eighth;

    GateEngine(FheParameters parameters, Decoder in, Kernel form) {
        this.space = parameters.bitSpace();
        this.bootstrap =
                new Bootstrap(parameters, new BlindRotation(parameters, in, form), new KeySwitch(parameters, in, form));
        this.zero = new int[space.length()];
        if (space.isLwe()) {
            this.eighth = new int[space.length()];
            eighth[space.dimension()] = space.eighth();
        } else {
            this.eighth = space.read(in, space.length());
        }
        this.one = doubled(eighth);
    }

    static void writeKey(
            Encoder out, FheParameters parameters, BaseSecret secret, RingSecret ring, RandomStream random) {
        BlindRotation.writeKey(out, parameters, secret, ring, random);
        KeySwitch.writeKey(out, parameters, secret, ring, random);
        VectorSpace space = parameters.space();
        if (!space.isLwe()) {
            space.write(out, secret.encrypt(new int[] {space.eighth()}, random)[0]);
        }
    }

    int[] constant(boolean bit) {
        return bit ? one : zero;
    }

    int[] not(int[] x) {
        int q = space.modulus();
        int[] negated = new int[x.length];
        for (int i = 0; i < x.length; i++) {
            int difference = one[i] - x[i];
            negated[i] = difference + (q & (difference >> 31));
        }
        return negated;
    }

    int[] refresh(int[] x) {
        return bootstrap.apply(List.of(doubled(x))).get(0);
    }

    /** The outputs of up to {@link #MAX_BATCH} gates, which share each pass over the key. */
    List<int[]> run(List<Call> calls) {
        List<Prepared> prepared = calls.stream().map(this::prepare).toList();
        List<int[]> sums = prepared.stream()
                .filter(Prepared::needsBootstrap)
                .map(Prepared::vector)
                .toList();
        Iterator<int[]> fresh = (sums.isEmpty() ? sums : bootstrap.apply(sums)).iterator();
        List<int[]> outputs = new ArrayList<>();
        for (Prepared gate : prepared) {
            int[] output = gate.needsBootstrap() ? fresh.next() : gate.vector();
            outputs.add(gate.negated() ? not(output) : output);
        }
        return outputs;
    }

    Bootstrap bootstrap() {
        return bootstrap;
    }

    /**
     * Takes a gate to its simplest form. The noise of equal or opposite inputs would add up in step, and make the gate
     * fail more often than the set allows.
     */
    Prepared prepare(Call call) {
        DistinctBits bits = new DistinctBits(this);
        int[] in = call.inputs().stream().mapToInt(bits::literalOf).toArray();
        NetlistBuilder gates = new NetlistBuilder(in.length, true);
        int simplest = switch (call.gate()) {
            case MAJORITY -> gates.majority(in[0], in[1], in[2]);
            case MIXED -> gates.mixed(in[0], in[1], in[2]);
            case PARITY -> gates.parity(in);
            case PARITY_WITH_CARRY -> gates.add(new Netlist.Node(call.gate(), in));
        };
        List<Netlist.Node> nodes = gates.finish(new int[] {simplest}).nodes();
        if (nodes.isEmpty()) {
            return new Prepared(bits.vectorOf(simplest), false, false);
        }
        int[] sum = combine(nodes.get(0), bits);
        // Two sums that differ by q/2 alone would give outputs that share their noise, and yet are not exact negations.
        int half = space.modulus() / 2;
        boolean turned = space.isLwe() && space.modulus() % 2 == 0 && sum[space.dimension()] >= half;
        if (turned) {
            sum[space.dimension()] -= half;
        }
        return new Prepared(sum, true, turned != Netlist.isNegated(simplest));
    }

    /** Four quarters are nothing, so each distinct input has a weight from -1 to 2, however often it occurs. */
    private int[] combine(Netlist.Node node, DistinctBits bits) {
        int[] weights = new int[1 + bits.inputs().size()];
        long eighths = node.gate().eighths();
        for (int i = 0; i < node.inputs().length; i++) {
            int weight = node.gate().weight(i);
            boolean negated = Netlist.isNegated(node.inputs()[i]);
            weights[Netlist.signal(node.inputs()[i])] += negated ? -weight : weight;
            eighths += negated ? 2L * weight : 0;
        }
        int[] sum = new int[space.length()];
        for (int signal = 1; signal < weights.length; signal++) {
            int weight = Math.floorMod(weights[signal] + 1, 4) - 1;
            int[] input = bits.vectorOf(Netlist.literal(signal));
            for (int i = 0; i < sum.length; i++) {
                sum[i] += weight * input[i];
            }
        }
        for (int i = 0; i < sum.length; i++) {
            sum[i] = space.reduce(sum[i] + eighths * eighth[i]);
        }
        return sum;
    }

    private int[] doubled(int[] x) {
        return Arrays.stream(x).map(value -> space.reduce(2L * value)).toArray();
    }

    record Call(Gate gate, List<int[]> inputs) {}

    /** A gate's output, or else the sum whose bootstrap gives it or its negation. */
    record Prepared(int[] vector, boolean needsBootstrap, boolean negated) {}
}
