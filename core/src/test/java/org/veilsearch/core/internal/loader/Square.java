package org.veilsearch.core.internal.loader;

import java.util.Arrays;
import java.util.function.Supplier;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.ring.NttRing;

/** Gives the kernel in use and the square of 1 + x, for tests that need a process or a class loader of their own. */
public final class Square implements Supplier<String> {
    public static void main(String[] args) {
        System.out.println(new Square().get());
    }

    @Override
    public String get() {
        NttRing ring = new NttRing(32, 193);
        int[] values = ring.forwardNew(Arrays.copyOf(new int[] {1, 1}, 32));
        return Kernel.active() + " " + Arrays.toString(Arrays.copyOf(ring.productOfValuesNew(values, values), 4));
    }
}
