package org.veilsearch.fhe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.ring.NgsKeyTable;

/** Gates on bare vectors, whose owner the caller has checked. It changes no vector that it is given. Thread-safe. */
final class GateEngine {
    static final int MAX_BATCH = NgsKeyTable.MAX_BATCH;

    private final VectorSpace space;
    private final BlindRotation rotation;
    private final KeySwitch keySwitch;
    private final int[] zero;
    private final int[] one;

    /** A ciphertext of h. Matrix NTRU has no noiseless one, so its key holds one. */
    private final int[] eighth;

    GateEngine(FheParameters parameters, Decoder in, Kernel form) {
        this.space = parameters.space();
        this.rotation = new BlindRotation(parameters, in, form);
        this.keySwitch = new KeySwitch(parameters, in, form);
        this.zero = new int[space.length()];
        if (space.isLwe()) {
            this.eighth = new int[space.length()];
            eighth[space.dimension()] = space.eighth();
        } else {
            this.eighth = space.read(in, space.length());
        }
        this.one = doubled(eighth);
    }

    static void writeKey(Encoder out, FheParameters parameters, BaseSecret secret, NgsKey ring, RandomStream random) {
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
        int[] negated = new int[x.length];
        for (int i = 0; i < x.length; i++) {
            negated[i] = space.reduce((long) one[i] - x[i]);
        }
        return negated;
    }

    int[] refresh(int[] x) {
        return bootstrap(List.of(doubled(x))).get(0);
    }

    /** The outputs of up to {@link #MAX_BATCH} gates, which share each pass over the key. */
    List<int[]> run(List<Call> calls) {
        int[][] outputs = new int[calls.size()][];
        List<int[]> combined = new ArrayList<>();
        for (int i = 0; i < outputs.length; i++) {
            int[] known = withoutBootstrap(calls.get(i));
            if (known == null) {
                combined.add(combine(calls.get(i)));
            } else {
                outputs[i] = known;
            }
        }
        List<int[]> fresh = combined.isEmpty() ? List.of() : bootstrap(combined);
        for (int i = 0, next = 0; i < outputs.length; i++) {
            if (outputs[i] == null) {
                int[] output = fresh.get(next++);
                outputs[i] = flips(calls.get(i)) ? not(output) : output;
            }
        }
        return Arrays.asList(outputs);
    }

    BlindRotation rotation() {
        return rotation;
    }

    KeySwitch keySwitch() {
        return keySwitch;
    }

    /**
     * The output, if two inputs are the same ciphertext or each other's negation. Their noise would add up in step, and
     * halve the exponent of the failure rate. Contents are compared, since a gate that is run twice gives equal ones.
     */
    private int @Nullable [] withoutBootstrap(Call call) {
        int[][] inputs = {call.x(), call.y(), call.z()};
        for (int i = 0; i < Gate.INPUTS; i++) {
            int[] first = inputs[i];
            int[] second = inputs[(i + 1) % Gate.INPUTS];
            int[] third = inputs[(i + 2) % Gate.INPUTS];
            if (Arrays.equals(first, second)) {
                return call.gate() == Gate.MAJORITY ? first : third;
            }
            if (areOpposite(first, second)) {
                return call.gate() == Gate.MAJORITY ? third : not(third);
            }
        }
        return null;
    }

    private boolean areOpposite(int[] x, int[] y) {
        int i = 0;
        while (i < x.length && space.reduce((long) x[i] + y[i]) == one[i]) {
            i++;
        }
        return i == x.length;
    }

    /**
     * Whether a parity has the constant 1 among its inputs, which is then applied after the bootstrap. Before it, it
     * would give an output that shares its noise with the plain parity's and yet is not that one's exact negation.
     */
    private boolean flips(Call call) {
        return call.gate() == Gate.PARITY
                && (Arrays.equals(call.x(), one) || Arrays.equals(call.y(), one) || Arrays.equals(call.z(), one));
    }

    private int[] combine(Call call) {
        long eighths = call.gate().eighths() - (flips(call) ? 4L : 0);
        int[] sum = new int[space.length()];
        for (int i = 0; i < sum.length; i++) {
            long inputs = (long) call.x()[i] + call.y()[i] + call.z()[i];
            sum[i] = space.reduce(call.gate().weight() * inputs + eighths * eighth[i]);
        }
        return sum;
    }

    private int[] doubled(int[] x) {
        return Arrays.stream(x).map(value -> space.reduce(2L * value)).toArray();
    }

    private List<int[]> bootstrap(List<int[]> ciphertexts) {
        return keySwitch.apply(rotation.apply(ciphertexts));
    }

    record Call(Gate gate, int[] x, int[] y, int[] z) {}
}
