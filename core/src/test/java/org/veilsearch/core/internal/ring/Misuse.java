package org.veilsearch.core.internal.ring;

import org.veilsearch.core.Kernel;

/** Calls the kernels without the rings' checks, so that .ci/native can show that its tools report each kind of fault. */
final class Misuse {
    private Misuse() {}

    public static void main(String[] args) {
        Kernels kernels = Kernels.of(Kernel.PORTABLE);
        switch (args[0]) {
            case "short-array" -> kernels.multiply(new double[4], new double[4], new double[3]);
            case "short-buffer" ->
                kernels.rowSum(new byte[64], new byte[] {1}, new RowTable.Layout(DirectMemory.allocate(60), 1, 16, 4));
            case "overflow" -> kernels.inverse(new long[] {Long.MAX_VALUE, -1}, new long[] {5, 0, 0, 0, 0, 0});
            case "pending-exception" -> kernels.blindRotate(new int[NgsKeyTable.DEGREE], new int[0], oneEmptyStep());
            default -> throw new IllegalArgumentException("No such fault: " + args[0]);
        }
    }

    private static NgsKeyTable.Layout oneEmptyStep() {
        return new NgsKeyTable.Layout(
                DirectMemory.allocate(4).asIntBuffer(), DirectMemory.allocate(4).asIntBuffer(), 1, 1, 3);
    }
}
