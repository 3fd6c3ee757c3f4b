package org.veilsearch.core.internal.tags;

import java.nio.ByteBuffer;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.loader.NativeLibrary;

/** The native kernels of many-word tags; tags/bridge.c is the other side. */
final class NativeTags {
    private NativeTags() {}

    static int numberOf(Kernel form) {
        if (!form.isAvailable()) {
            throw new IllegalArgumentException("The kernel form " + form + " cannot run on this machine");
        }
        return NativeLibrary.numberOf(form.name());
    }

    static native void pointFold(int form, long[] sums, int runs, byte[] stream, long[] factors);

    static native void slotScan(
            int form, byte[] matches, ByteBuffer tags, int[] places, int tagCount, ByteBuffer probes, int probeCount);
}
