package org.veilsearch.core.internal.curve;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.loader.NativeLibrary;

/** One form of the native curve; curve/bridge.c is the other side. A long batch is split among all cores. */
final class NativeP256 implements P256 {
    private static final int BAD_SCALAR = 1;
    private static final int BAD_POINT = 2;
    private static final byte[] NOTHING = {};
    private static final Map<Integer, NativeP256> PREPARED = new HashMap<>();

    private final int form;

    private NativeP256(int form) {
        this.form = form;
        prepare(form);
    }

    static synchronized NativeP256 of(Kernel kernel) {
        if (!kernel.isAvailable()) {
            throw new IllegalArgumentException("The kernel " + kernel + " cannot run here");
        }
        return PREPARED.computeIfAbsent(usableForm(NativeLibrary.numberOf(kernel.name())), NativeP256::new);
    }

    @Override
    public byte[] reduce(byte[] seeds) {
        return apply(Operation.REDUCE, seeds, NOTHING);
    }

    @Override
    public byte[] multiply(byte[] scalars, byte[] factors) {
        return apply(Operation.MULTIPLY, scalars, factors);
    }

    @Override
    public byte[] divide(byte[] scalars, byte[] divisors) {
        return apply(Operation.DIVIDE, scalars, divisors);
    }

    @Override
    public byte[] powersOfGenerator(byte[] scalars) {
        return apply(Operation.FIXED_BASE, scalars, NOTHING);
    }

    @Override
    public byte[] powers(byte[] points, byte[] scalars) {
        return apply(Operation.VARIABLE_BASE, points, scalars);
    }

    private byte[] apply(Operation operation, byte[] first, byte[] second) {
        int count = first.length / operation.firstBytes;
        if (first.length % operation.firstBytes != 0 || second.length != count * operation.secondBytes) {
            throw new IllegalArgumentException("A batch needs whole items, and equally many in each array");
        }
        byte[] out = new byte[Math.multiplyExact(count, operation.outBytes)];
        int calls = (count + operation.mostItems - 1) / operation.mostItems;
        int faults = IntStream.range(0, calls)
                .parallel()
                .map(call -> {
                    int start = (int) ((long) count * call / calls);
                    int end = (int) ((long) count * (call + 1) / calls);
                    return run(form, operation.number, out, first, second, start, end - start);
                })
                .reduce(0, (some, others) -> some | others);
        if ((faults & BAD_POINT) != 0) {
            throw new BadPointException();
        } else if ((faults & BAD_SCALAR) != 0) {
            throw new BadScalarException();
        }
        return out;
    }

    private static native int usableForm(int form);

    private static native void prepare(int form);

    private static native int run(
            int form, int operation, byte[] out, byte[] first, byte[] second, int start, int count);

    /** By their numbers in curve.h. One call takes as many items as share their inversions well and still fit the cache. */
    private enum Operation {
        REDUCE(0, SCALAR_BYTES, SEED_BYTES, 0, 4096),
        MULTIPLY(1, SCALAR_BYTES, SCALAR_BYTES, SCALAR_BYTES, 4096),
        DIVIDE(2, SCALAR_BYTES, SCALAR_BYTES, SCALAR_BYTES, 4096),
        FIXED_BASE(3, POINT_BYTES, SCALAR_BYTES, 0, 4096),
        VARIABLE_BASE(4, POINT_BYTES, POINT_BYTES, SCALAR_BYTES, 256);

        final int number;
        final int outBytes;
        final int firstBytes;
        final int secondBytes;
        final int mostItems;

        Operation(int number, int outBytes, int firstBytes, int secondBytes, int mostItems) {
            this.number = number;
            this.outBytes = outBytes;
            this.firstBytes = firstBytes;
            this.secondBytes = secondBytes;
            this.mostItems = mostItems;
        }
    }
}
